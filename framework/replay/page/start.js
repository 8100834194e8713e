/* global mountReplay */

mountReplay(document.getElementById("replay"), JSON.parse(document.getElementById("trace").textContent));
