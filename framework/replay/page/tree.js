/* global html, svg, legend */
/* exported treeView */

const fates = { rejected: "constraint", infeasible: "constraint", "dead-end": "dead-end", bounded: "bound",
  solution: "solution" };

/** The tree that the frames' paths make up. A node knows at which frame it appeared, and at which its fate did. */
function growTree(frames) {
  const root = { label: "", depth: 0, born: 0, children: [] };
  const path = [root];
  let depth = 1;
  const visits = frames.map((frame, index) => {
    if (!frame.path) return root;
    path.length = frame.path[0] + 1;
    for (let i = 1; i < frame.path.length; i += 2) {
      const parent = path[path.length - 1];
      const [position, label] = frame.path.slice(i, i + 2);
      path.push({ position, label, parent, depth: path.length, born: index, children: [] });
      parent.children.push(path[path.length - 1]);
    }
    const node = path[path.length - 1];
    if (fates[frame.kind] && !frame.deeper && node !== root) Object.assign(node, { fate: fates[frame.kind], met: index });
    depth = Math.max(depth, node.depth);
    return node;
  });
  return { root, visits, depth };
}

/** Leaves stand side by side and a parent above the middle of its children. Only nodes that are `open` show theirs. */
function layOut(root, index, open) {
  const places = [];
  let leaves = 0;
  const visit = (node) => {
    const children = node.children.filter((child) => child.born <= index);
    const below = open(node) ? children.map(visit) : [];
    const x = below.length > 0 ? (below[0].x + below[below.length - 1].x) / 2 : leaves++;
    const fate = node.met <= index ? node.fate : "placed";
    places.push({ node, x, below, fate, folded: children.length > below.length });
    return places[places.length - 1];
  };
  visit(root);
  return { places, leaves };
}

function drawTree(canvas, tree, index, folds) {
  const { width, height } = canvas.getBoundingClientRect();
  const current = tree.visits[index];
  const active = new Set();
  for (let node = current; node; node = node.parent) active.add(node);
  const { places, leaves } = layOut(tree.root, index, (node) => !folds || active.has(node));

  const margin = folds ? 14 : 4;
  const across = Math.min(folds ? 44 : 12, (width - 2 * margin) / leaves);
  const down = Math.min(64, (height - 2 * margin - (folds ? 12 : 0)) / tree.depth);
  const radius = Math.max(1, Math.min(folds ? 13 : 2.5, across * 0.47, down * 0.42));
  const x = (place) => width / 2 + (place.x - (leaves - 1) / 2) * across;
  const y = (place) => margin + place.node.depth * down;
  const point = (place) => `${x(place).toFixed(1)} ${y(place).toFixed(1)}`;

  // One path for each look, since thousands of elements would be too slow to play.
  const looks = { edge: "", "edge active": "", fold: "" };
  const labels = [];
  for (const place of places) {
    for (const child of place.below) {
      looks[active.has(child.node) ? "edge active" : "edge"] += `M${point(place)}L${point(child)}`;
    }
    if (place.folded) looks.fold += `M${point(place)}l${radius} ${2.2 * radius}h${-2 * radius}z`;
    const look = `dot ${place.fate === "placed" && active.has(place.node) ? "active" : place.fate}`;
    looks[look] = `${looks[look] || ""}M${point(place)}h0`;
    if (radius < 5) continue;
    const size = Math.min(1.35, 2.7 / String(place.node.label).length) * radius;
    labels.push(svg("text", { x: x(place), y: y(place), dy: "0.35em", "font-size": size }, place.node.label));
  }
  const here = places.find((place) => place.node === current);
  canvas.replaceChildren(
    ...Object.entries(looks).map(([look, d]) =>
      svg("path", look.startsWith("dot") ? { class: look, d, "stroke-width": 2 * radius } : { class: look, d })),
    svg("circle", { class: "here", cx: x(here), cy: y(here), r: radius + 2.5 }),
    ...labels);
}

/** Fills `parent`, and returns the function that shows the tree as it was at a frame. */
function treeView(parent, frames) {
  const tree = growTree(frames);
  const near = svg("svg", { class: "replay-tree near", role: "img", "aria-label": "The path to the present node" });
  const whole = svg("svg", { class: "replay-tree whole", role: "img", "aria-label": "The whole tree so far" });
  parent.append(html("h3", {}, "Search tree, with finished branches folded"), near,
    html("h3", {}, "The whole tree so far"), whole,
    legend({ active: "present path", placed: "undone", constraint: "pruned: constraint",
      "dead-end": "pruned: no choice left", bound: "pruned: bound", solution: "solution" }));
  return (index) => {
    // The result is no node, so it keeps the last step's tree.
    const shown = frames[index].path ? index : Math.max(0, index - 1);
    drawTree(near, tree, shown, true);
    drawTree(whole, tree, shown, false);
  };
}
