// SPDX-License-Identifier: GPL-2.0 OR BSD-2-Clause
// Text from the data only ever becomes text nodes, never markup.
"use strict";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
// The lanes need the width, so only a few objects get a bar, the finding's own first.
const lifetimes = Object.values(data.lifetimes).sort((a, b) => b.subject - a.subject).slice(0, 4);

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function showSource(site, button) {
  const lines = data.sources[site.file] ?? {};
  const shown = [];

  document.querySelector("button.current")?.classList.remove("current");
  button.classList.add("current");
  for (let line = site.line - data.context; line <= site.line + data.context; line++) {
    if (line in lines)
      shown.push(element("div", line === site.line ? "current" : "",
        element("span", "number", String(line)), lines[line]));
  }
  byId("place").textContent = `${site.function}() at ${site.file}:${site.line}`;
  byId("source").replaceChildren(...(shown.length ? shown : ["This file was not at hand."]));
}

function sourceButton(site, ...children) {
  const button = element("button", "", ...children);
  button.addEventListener("click", () => showSource(site, button));
  return button;
}

function lifeCell(object, entry) {
  const state = entry < object.allocated ? "unborn" : entry > (object.freed ?? Infinity) ? "freed" : "alive";
  const cell = element("td", `life ${state}${object.subject ? " subject" : ""}`);
  cell.title = `${object.name}: ${state === "unborn" ? "not yet allocated" : state}`;
  return cell;
}

function rowCell(row, text) {
  const content = row.site ? sourceButton(row.site, text) : element("span", "", text);
  content.style.setProperty("--depth", Math.min(row.depth, 12));
  return element("td", `lane ${row.kind}`, content);
}

// The adapter is on no CPU, so what it does goes across the lanes.
function laneCells(row, lanes) {
  if (row.lane >= 0)
    return lanes.map((_, i) => i === row.lane ? rowCell(row, row.text) : element("td", "lane"));

  const cell = rowCell(row, `adapter: ${row.text}`);
  cell.colSpan = lanes.length;
  cell.classList.add("adapter");
  return [cell];
}

function drawLanes({ lanes, rows }) {
  const head = element("tr", "", element("th", "step", "step"),
    ...lifetimes.map((object) =>
      element("th", object.subject ? "life subject" : "life", element("span", "", object.name))),
    ...lanes.map((title) => element("th", "lane", title)));
  const body = element("tbody", "");

  rows.forEach((row, i) => body.append(element("tr", "",
    element("td", "step", row.step === rows[i - 1]?.step ? "" : String(row.step)),
    ...lifetimes.map((object) => lifeCell(object, row.entry)),
    ...laneCells(row, lanes))));
  byId("lanes").replaceChildren(element("thead", "", head), body);
}

function drawParty(party, index) {
  byId("parties").append(
    element("h2", "", `[${index + 1}] ${party.role} ${party.context} `,
      element("span", "where", `CPU${party.cpu}, ${party.anchor}, step ${party.step}`)),
    ...party.stack.map((site) => sourceButton(site, `${site.function} `,
      element("span", "where", `${site.file}:${site.line}`))));
}

document.title = data.finding.signature;
for (const field of ["kind", "signature", "file"])
  byId(field).textContent = data.finding[field];
byId("message").textContent = data.message;
byId("program").textContent = data.program.text;
byId("comments").textContent = data.program.comments.map((text) => `# ${text}`).join("\n");
byId("explanation").textContent = data.explanation;
data.finding.parties.forEach(drawParty);

const redraw = () => drawLanes(byId("everything").checked ? data.full : data.brief);
byId("everything").addEventListener("change", redraw);
redraw();
[...document.querySelectorAll("#lanes .alert button")].at(-1)?.click();
