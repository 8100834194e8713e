/* global html, svg, canvasSize, legend */
/* exported treeView */

const fates = { rejected: "constraint", infeasible: "failure", "dead-end": "dead-end", bounded: "bound",
  solution: "solution" };

/** The tree that the frames' paths make up. A node knows at which frame it appeared, and at which its fate did. */
function growTree(frames) {
  const root = { depth: 0, born: 0, children: [] };
  const path = [root];
  let depth = 1;
  let breadth = 1;
  const visits = frames.map((frame, index) => {
    if (!frame.path) return root;
    path.length = frame.path[0] + 1;
    for (let i = 1; i < frame.path.length; i += 2) {
      const parent = path[path.length - 1];
      const [position, value] = frame.path.slice(i, i + 2);
      path.push({ position, value, parent, depth: path.length, born: index, children: [] });
      breadth = Math.max(breadth, parent.children.push(path[path.length - 1]));
    }
    const node = path[path.length - 1];
    const fate = fates[frame.kind];
    if (fate && !frame.deeper && node !== root) Object.assign(node, { fate, met: index });
    depth = Math.max(depth, node.depth);
    return node;
  });
  return { root, visits, depth, breadth };
}

/** The nodes from the root down to the one that a frame visits. */
function pathTo(node) {
  return node.parent ? [...pathTo(node.parent), node] : [node];
}

/** Draws `places`, a map from nodes to x, y and radius, with one path for each look: many elements play slowly. */
function drawNodes(places, path, index) {
  const active = new Set(path);
  const point = (node) => `${places.get(node).x.toFixed(1)} ${places.get(node).y.toFixed(1)}`;
  const looks = { edge: "", fold: "", "edge active": "" };
  const radii = {};
  for (const [node, { radius }] of places) {
    if (node.parent) looks[active.has(node) ? "edge active" : "edge"] += `M${point(node.parent)}L${point(node)}`;
    const folded = node.children.length > 0 && node.children[0].born <= index && !places.has(node.children[0]);
    if (folded) looks.fold += `M${point(node)}l${radius} ${1.5 * radius}h${-2 * radius}z`;
    const state = node.met <= index ? node.fate : active.has(node) ? "active" : "placed";
    const look = `dot ${state} size-${Math.round(10 * radius)}`;
    radii[look] = radius;
    looks[look] = `${looks[look] || ""}M${point(node)}h0`;
  }
  const here = places.get(path[path.length - 1]);
  return [...Object.entries(looks).map(([look, d]) =>
    svg("path", { class: look, d, "stroke-width": 2 * radii[look] || 1 })),
  svg("circle", { class: "here", cx: here.x, cy: here.y, r: here.radius + 2.5 })];
}

/**
 * Gives each of `rows` levels its y and its height. Those of a deep path do not all fit, so the last ones keep their
 * size and the earlier ones share what is left.
 */
function rowPlaces(rows, tree, height) {
  const room = height - 36;
  const usual = Math.max(26, Math.min(64, room / tree.depth));
  const squeezed = rows * usual > room + 1 ? rows - Math.floor(0.6 * room / usual) : 0;
  const thin = squeezed > 0 ? (room - (rows - squeezed) * usual) / squeezed : 0;
  return Array.from({ length: rows }, (_, row) => (row < squeezed ?
    { y: 16 + (row + 0.5) * thin, down: thin, thin: true } :
    { y: 16 + squeezed * thin + (row - squeezed + 1) * usual, down: usual }));
}

/** A row for each node of the path, with the choices tried there. A node keeps its place while its row fills. */
function drawPath(canvas, tree, index, { positions, values }) {
  const { width, height } = canvasSize(canvas);
  const path = pathTo(tree.visits[index]);
  const longest = Math.min(22, Math.max(6, ...Object.values(positions).map((label) => label.length)));
  const gutter = 8 + 8 * longest;
  const across = Math.min(64, Math.max(1, width - gutter) / tree.breadth);
  const rows = rowPlaces(Math.min(path.length, tree.depth), tree, height);
  const radiusAt = (down) => Math.max(1.5, Math.min(14, across * 0.42, down * 0.42));
  const middle = (width + gutter) / 2;
  const places = new Map([[tree.root, { x: middle, y: rows[0].thin ? 10 : 16, radius: radiusAt(rows[0].down) }]]);
  const levelLabel = (y, text) => svg("text", { class: "level", y, dy: "0.35em" },
    text.length > longest ? `${text.slice(0, longest - 1)}…` : text);
  const unnamed = rows.filter((row) => row.thin).length;
  const labels = unnamed > 0 ? [svg("text", { class: "level", y: 30 }, `${unnamed} earlier choices`)] : [];
  rows.forEach(({ y, down, thin }, depth) => {
    const { children } = path[depth];
    const radius = radiusAt(down);
    // A tree may branch on where a value goes, and then the nodes differ in their positions.
    const varies = children.some((child) => child.position !== children[0].position) ? "position" : "value";
    children.filter((child) => child.born <= index).forEach((child, i) => {
      const x = middle + (i - (children.length - 1) / 2) * across;
      places.set(child, { x, y, radius });
      if (thin) return;
      const size = Math.min(1.35, 2.4 / String(child[varies]).length) * radius;
      if (radius >= 5) labels.push(svg("text", { x, y, dy: "0.35em", "font-size": size }, String(child[varies])));
      if (i === 0) labels.push(levelLabel(y, varies === "value" ? positions[child.position] : values[child.value]));
    });
  });
  canvas.replaceChildren(...drawNodes(places, path, index), ...labels);
}

/** Leaves stand side by side, and a parent above the middle of its children. An enlarged tree gives each leaf room. */
function drawWhole(canvas, tree, index, isEnlarged) {
  const columns = new Map();
  let leaves = 0;
  const visit = (node) => {
    const below = node.children.filter((child) => child.born <= index).map(visit);
    columns.set(node, below.length > 0 ? (below[0] + below[below.length - 1]) / 2 : leaves++);
    return columns.get(node);
  };
  visit(tree.root);
  canvas.style.minWidth = isEnlarged ? `${0.7 * leaves + 2}rem` : "";
  const { width, height } = canvasSize(canvas);
  const across = Math.min(isEnlarged ? 32 : 20, (width - 20) / leaves);
  const down = (height - 20) / tree.depth;
  const radius = Math.max(1.2, Math.min(isEnlarged ? 8 : 3.5, across * 0.45, down * 0.35));
  const places = new Map([...columns].map(([node, column]) =>
    [node, { x: width / 2 + (column - (leaves - 1) / 2) * across, y: 10 + node.depth * down, radius }]));
  canvas.replaceChildren(...drawNodes(places, pathTo(tree.visits[index]), index));
  const box = canvas.parentElement;
  box.scrollLeft = places.get(tree.visits[index]).x / width * box.scrollWidth - box.clientWidth / 2;
}

/**
 * Fills `parent`, and returns the function that shows the tree as it was at a frame. The whole tree moves to `below`
 * while it is enlarged.
 */
function treeView(parent, below, trace) {
  const { frames } = trace;
  const tree = growTree(frames);
  const size = tree.depth > 11 ? "near deep" : "near";
  const near = svg("svg", { class: `replay-tree ${size}`, role: "img", "aria-label": "The path to the present node" });
  const whole = svg("svg", { class: "replay-tree whole", role: "img", "aria-label": "The whole tree so far" });
  const keys = { active: "path", placed: "undone" };
  const meanings = { constraint: "pruned by a constraint", "dead-end": "no choice left", bound: "pruned by the bound",
    failure: "complete, but no solution", solution: "solution" };
  for (const [fate, meaning] of Object.entries(meanings)) {
    if (frames.some((frame) => fates[frame.kind] === fate)) keys[fate] = meaning;
  }
  const enlarge = html("button", { type: "button", class: "replay-enlarge" }, "Enlarge");
  const overview = html("div", {}, html("div", { class: "replay-heading" }, html("h3", {}, "The whole tree so far"),
    enlarge), html("div", { class: "scrolls" }, whole));
  parent.append(html("div", { class: "replay-heading" }, html("h3", {}, "Search tree"), legend(keys)), near, overview);
  let shown = 0;
  const draw = () => {
    drawPath(near, tree, shown, trace);
    drawWhole(whole, tree, shown, overview.parentElement === below);
  };
  enlarge.onclick = () => {
    const isEnlarged = overview.classList.toggle("card");
    (isEnlarged ? below : parent).append(overview);
    enlarge.textContent = isEnlarged ? "Shrink" : "Enlarge";
    draw();
    overview.scrollIntoView({ block: "nearest" });
  };
  return (index) => {
    // The result is no node, so it keeps the last step's tree.
    shown = frames[index].path ? index : Math.max(0, index - 1);
    draw();
  };
}
