/* exported html, svg, canvasSize, numberText, legend */

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children); // strings become text nodes
  return element;
}

function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** An SVG's size in units that grow with the page's text, and are pixels at its usual size. */
function canvasSize(canvas) {
  const box = canvas.getBoundingClientRect();
  const unit = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
  const [width, height] = [box.width / unit, box.height / unit];
  canvas.setAttribute("viewBox", `0 0 ${width} ${height}`);
  return { width, height };
}

/** With as many digits as the captions have, and whole numbers in full. */
function numberText(value) {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-3)) return Number(value.toPrecision(12)).toExponential();
  return value.toLocaleString("en", Number.isInteger(value) ? {} : { maximumSignificantDigits: 12 });
}

/** `entries` maps a class, which gives the colour, to what it means. */
function legend(entries) {
  const keys = Object.entries(entries).map(([name, text]) => html("span", {}, html("i", { class: name }), text));
  return html("p", { class: "replay-legend" }, ...keys);
}
