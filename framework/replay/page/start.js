/* global mountReplay, mountFront */

const played = JSON.parse(document.getElementById("trace").textContent);
(played.objectives ? mountFront : mountReplay)(document.getElementById("replay"), played);
