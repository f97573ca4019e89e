// Making elements, in the page's language.

export const say = (english) => window.nlpnotesWords?.[english] ?? english;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick) =>
  element("button", { type: "button", onclick }, say(label));

export const labelled = (label, control) => element("label", {}, `${say(label)} `, control);
