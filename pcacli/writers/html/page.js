"use strict";

const WORDS = JSON.parse(document.body.dataset.words);
const REACH = 22; // pixels from a mark within which a pointer names it
const MOST_RINGS = 300;
const MOST_NAMED_RINGS = 6;
const PNG_DPI = 300;

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFKC").toLowerCase().trim();

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (text, onclick) => element("button", { type: "button", onclick }, text);
const tools = (...buttons) => element("div", { className: "tools" }, ...buttons);

// Tables

function numberIn(text) {
  const number = parseFloat(plain(text).replaceAll("−", "-").replace("×10", "e").replace(/[,>]/g, "").replace("<", ""));
  return text.startsWith("<") ? number * (1 - Number.EPSILON) : number;
}

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const body = heading.closest("table").tBodies[0];
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const keyed = [...body.rows].map((row) => {
    const text = row.cells[heading.cellIndex].textContent;
    return { row, text, number: heading.classList.contains("text") ? NaN : numberIn(text) };
  });
  keyed.sort((a, b) => {
    if (isNaN(a.number) && isNaN(b.number)) return sign * collator.compare(a.text, b.text);
    if (isNaN(a.number) || isNaN(b.number)) return isNaN(a.number) ? 1 : -1; // gaps go last either way
    return sign * (a.number - b.number);
  });
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  body.replaceChildren(...keyed.map(({ row }) => row));
}

// As a spreadsheet should get it: numbers that it can read, and text that it will not run.
function forPasting(cell) {
  const text = cell.textContent;
  if (cell.matches("tbody :not(.text)")) return text.normalize("NFKC").replaceAll("−", "-").replace("×10", "e");
  return /^\s*[=+\-@"]/.test(text) ? `'${text}` : text;
}

function copy(table) {
  const rows = [...table.rows].map((row) =>
    [...row.cells].flatMap((cell) => [forPasting(cell), ...Array(cell.colSpan - 1).fill("")]),
  );
  const bare = element("table");
  for (const texts of rows) bare.append(element("tr", {}, ...texts.map((text) => element("td", {}, text))));
  const fill = (event) => {
    event.clipboardData.setData("text/plain", rows.map((texts) => texts.join("\t")).join("\n"));
    event.clipboardData.setData("text/html", bare.outerHTML);
    event.preventDefault();
  };
  // navigator.clipboard is missing from a page that an intranet serves without https.
  document.addEventListener("copy", fill);
  const done = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return done;
}

function equipTable(block) {
  const scroller = block.querySelector(".scroll");
  const table = scroller.querySelector("table");
  scroller.onscroll = () => {
    const unseen = scroller.scrollWidth - scroller.clientWidth;
    scroller.classList.toggle("goes-on", scroller.scrollLeft < unseen - 1);
    if (unseen > 0 || block.querySelector(".more")) scroller.tabIndex = 0;
  };
  new ResizeObserver(scroller.onscroll).observe(scroller);
  if (block.matches(".sortable") && table.tBodies[0].rows.length > 1) {
    for (const heading of all("th[scope=col]:not(:empty)", table)) {
      heading.append(element("button", { type: "button", onclick: () => sortBy(heading) }, ...heading.childNodes));
    }
  }
  const copier = button(WORDS.copy, () => {
    if (copy(table)) copier.textContent = WORDS.copied;
    setTimeout(() => (copier.textContent = WORDS.copy), 1500);
  });
  block.append(tools(copier));
}

// Figures

const spotCache = new Map();

function spotsOf(figure) {
  if (!spotCache.has(figure)) {
    const spots = JSON.parse(figure.dataset.spots).map(([name, x, y, detail]) => ({ name, x, y, detail }));
    spotCache.set(figure, spots);
  }
  return spotCache.get(figure);
}

function addMark(svg, tag, attributes, text = "") {
  const mark = document.createElementNS(svg.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) mark.setAttribute(name, value);
  mark.textContent = text;
  svg.append(mark);
}

function ring(svg, spot, kind, isNamed) {
  const { width, height } = svg.viewBox.baseVal;
  const [x, y, isLeft] = [spot.x * width, spot.y * height, spot.x < 0.7];
  addMark(svg, "circle", { class: `ring ${kind}`, cx: x, cy: y, r: 5 });
  if (!isNamed) return;
  const place = { x: x + (isLeft ? 8 : -8), y: y + 3, "text-anchor": isLeft ? "start" : "end" };
  addMark(svg, "text", { class: `ring-name ${kind}`, ...place }, spot.name);
}

function point(figure, spot) {
  for (const old of all(".pointed")) old.remove();
  if (!spot) return;
  const svg = figure.querySelector("svg");
  const [box, frame] = [svg.getBoundingClientRect(), figure.getBoundingClientRect()];
  const tip = element("div", { className: "tip pointed", role: "status" }, `${spot.name}\n${spot.detail}`.trim());
  ring(svg, spot, "pointed", false);
  figure.append(tip);
  const left = box.left - frame.left + spot.x * box.width - tip.offsetWidth / 2;
  tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
  tip.style.top = `${box.top - frame.top + spot.y * box.height - tip.offsetHeight - 12}px`;
}

function nearest(figure, event) {
  const box = figure.querySelector("svg").getBoundingClientRect();
  let [best, least] = [null, REACH];
  for (const spot of spotsOf(figure)) {
    const distance = Math.hypot(
      box.left + spot.x * box.width - event.clientX,
      box.top + spot.y * box.height - event.clientY,
    );
    if (distance < least) [best, least] = [spot, distance];
  }
  return best;
}

function equipView(figure) {
  const svg = figure.querySelector("svg");
  let place = -1;
  svg.onpointermove = svg.onpointerdown = (event) => point(figure, nearest(figure, event));
  svg.onpointerleave = (event) => event.pointerType === "mouse" && point(figure, null);
  if (figure.dataset.spots === "[]") return;
  figure.tabIndex = 0;
  figure.onblur = () => point(figure, null);
  figure.onkeydown = (event) => {
    const [step, spots] = [{ ArrowRight: 1, ArrowLeft: -1 }[event.key], spotsOf(figure)];
    if (event.key === "Escape") point(figure, null);
    if (step) point(figure, spots.at((place = (place + step + spots.length) % spots.length)));
  };
}

function download(address, name) {
  element("a", { href: address, download: name }).click();
}

function addressOf(svg) {
  const bare = svg.cloneNode(true);
  bare.removeAttribute("style");
  for (const mark of all(".ring, .ring-name", bare)) mark.remove();
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(bare))}`;
}

async function savePng(svg, name) {
  const image = element("img", { src: addressOf(svg) });
  await image.decode();
  const [width, height] = ["width", "height"].map((side) => Math.round((svg.viewBox.baseVal[side] * PNG_DPI) / 72));
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  download(canvas.toDataURL("image/png"), name);
}

function equipFigure(block) {
  const views = all("figure", block);
  const shown = () => block.querySelector("figure:not([hidden]) svg");
  views.forEach(equipView);
  if (views.length > 1) {
    const show = (chosen) =>
      views.forEach((view, place) => {
        view.hidden = view !== chosen;
        switches[place].setAttribute("aria-pressed", view === chosen);
      });
    const switches = views.map((view) => button(view.dataset.plane, () => show(view)));
    block.prepend(Object.assign(tools(...switches), { role: "group", ariaLabel: WORDS.planes }));
    show(views[0]);
  }
  block.append(
    tools(
      button(WORDS["save-png"], () => savePng(shown(), `${block.dataset.name}.png`)),
      button(WORDS["save-svg"], () => download(addressOf(shown()), `${block.dataset.name}.svg`)),
    ),
  );
}

// The search

function light(figure, matches) {
  const spots = spotsOf(figure).filter((spot) => matches(plain(spot.name)));
  const areNamed = spots.length <= MOST_NAMED_RINGS && new Set(spots.map(({ name }) => name)).size === spots.length;
  for (const spot of spots.slice(0, MOST_RINGS)) ring(figure.querySelector("svg"), spot, "lit", areNamed);
}

// The rows that hold the query. A whole name finds that name alone: "Virginia" is not also West Virginia.
function find(query, index) {
  for (const row of all("tr.found")) row.classList.remove("found", "current");
  for (const mark of all(".lit")) mark.remove();
  if (!query) return [];
  const isWhole = index.some(({ texts }) => texts.includes(query));
  const matches = (text) => (isWhole ? text === query || text.startsWith(`${query} `) : text.includes(query));
  const found = index.filter(({ texts }) => texts.some(matches));
  const names = new Set(found.map(({ name }) => name));
  for (const { row } of found) row.classList.add("found");
  for (const figure of all("figure")) light(figure, (name) => matches(name) || names.has(name));
  return all("tr.found");
}

function addSearch() {
  const input = element("input", { type: "search", placeholder: WORDS.find, ariaLabel: WORDS.find });
  const status = element("output");
  let [index, found, current] = [null, [], -1];
  input.oninput = () => {
    index ??= all(".scroll tbody tr").map((row) => ({
      row,
      name: plain(row.querySelector(".name").textContent),
      texts: all(".name, .text", row).map((cell) => plain(cell.textContent)),
    }));
    [found, current] = [find(plain(input.value), index), -1];
    const count = found.length === 1 ? WORDS["found-one"] : WORDS.found.replace("{count}", found.length);
    const isLit = document.querySelector(".lit");
    status.value = found.length ? count : input.value.trim() && !isLit ? WORDS["not-found"] : "";
  };
  const onsubmit = (event) => {
    event.preventDefault();
    found[current]?.classList.remove("current");
    current = (current + 1) % found.length;
    found[current]?.classList.add("current");
    (found[current] ?? document.querySelector(".lit"))?.scrollIntoView({ block: "center" });
  };
  document.body.prepend(element("search", {}, element("form", { onsubmit }, input, status)));
}

all(".table").forEach(equipTable);
all(".figure").forEach(equipFigure);
addSearch();
