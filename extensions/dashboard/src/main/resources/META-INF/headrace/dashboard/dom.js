// Text from a job reaches the page only through these, as text nodes.

export const byId = (id) => document.getElementById(id);

export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  Object.entries(attributes).forEach(([name, value]) => node.setAttribute(name, value));
  node.append(...children);
  return node;
}

// These two leave alone what has not changed, so that a selection survives the next update.

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function setChildren(node, children) {
  while (node.children.length > children.length) node.lastElementChild.remove();
  children.forEach((child, i) => {
    if (i === node.children.length) node.append(child);
    else if (!node.children[i].isEqualNode(child)) node.children[i].replaceWith(child);
  });
}
