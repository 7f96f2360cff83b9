// Makes elements. Strings only ever become text nodes or attribute values, never markup.

export function byId(id) {
  return document.getElementById(id);
}

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes))
    if (value !== null) node.setAttribute(name, value);
  node.append(...children.filter(child => child !== null));
  return node;
}

/** Attributes and children that are null are left out. */
export function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function hint(text) {
  return element("span", {class: "hint"}, text);
}

/** Where room is short, it loses its middle: names and places tend to differ at their ends. */
export function fitted(tag, text, attributes = {}) {
  const letters = [...text];
  const tail = letters.splice(letters.length > 20 ? -12 : 0).join("");
  const node = element(tag, attributes, element("span", {}, letters.join("")),
    element("span", {}, tail));
  node.classList.add("fitted");
  return node;
}

/** The children of an element of the class "named". */
export function nameAndHint(name, more) {
  return [fitted("bdi", name), fitted("span", more, {class: "hint"})];
}

const ruler = document.createElement("canvas").getContext("2d");

export function textWidth(text, style = "13px") {
  ruler.font = `${style} system-ui, sans-serif`;
  return Math.ceil(ruler.measureText(text).width);
}

export function button(label, act, attributes = {}) {
  const node = element("button", {type: "button", ...attributes}, label);
  node.addEventListener("click", act);
  return node;
}

/** `actions` has a function for each key that the node takes while it has the focus itself. */
export function onKeys(node, actions) {
  node.addEventListener("keydown", event => {
    if (event.target !== node || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!actions[event.key]) return;
    event.preventDefault();
    actions[event.key]();
  });
}
