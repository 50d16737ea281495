"use strict";
// Text enters the page only as text nodes, so no name can become markup.

const byId = (id) => document.getElementById(id);

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A screen reader announces every write to a live region, even one that changes nothing.
function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function warn(text) {
  say("alert", text);
  byId("alert").hidden = !text;
}

function clock(seconds) {
  if (seconds > 1e9) return new Date(1000 * seconds).toLocaleTimeString();
  const two = (value) => String(Math.floor(value % 60)).padStart(2, "0");
  return `${Math.floor(seconds / 3600)}:${two(seconds / 60)}:${two(seconds)}`;
}
