"use strict";

const WORDS = JSON.parse(document.body.dataset.words);
const POINTER_RADIUS = 22; // A pointer within this many pixels of a mark shows its name.
const MAX_RINGS = 300;
const MAX_NAMED_RINGS = 6;
const PNG_DPI = 300;
// These attributes give a pasted cell the Text format. Excel reads the first, and LibreOffice the second.
const TEXT_FORMAT = { style: "mso-number-format:'\\@'", sdnum: "1033;0;@" };

const selectAll = (selector, parent = document) => [...parent.querySelectorAll(selector)];
const normalize = (text) => text.normalize("NFKC").toLowerCase().trim();

function createElement(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const createButton = (text, onclick) => createElement("button", { type: "button", onclick }, text);
const createToolbar = (...buttons) => createElement("div", { className: "tools" }, ...buttons);

// Fades the right edge of a box while there is more to scroll to, and lets the keyboard scroll it.
function watchOverflow(box) {
  box.onscroll = () => {
    const overflow = box.scrollWidth - box.clientWidth;
    box.classList.toggle("fits", overflow <= 0);
    box.classList.toggle("more-to-right", box.scrollLeft < overflow - 1);
    if (overflow > 0) box.tabIndex = 0;
  };
  const observer = new ResizeObserver(box.onscroll);
  observer.observe(box);
  observer.observe(box.firstElementChild);
}

// Tables

// Turns a typeset number, such as −1.5×10⁻³, into one that programs can read.
const toAscii = (text) => text.normalize("NFKC").replaceAll("−", "-").replace("×10", "e");

function parseNumber(text) {
  const number = parseFloat(toAscii(text).replace(/[,<>]/g, ""));
  return text.startsWith("<") ? number * (1 - Number.EPSILON) : number;
}

function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const body = heading.closest("table").tBodies[0];
  const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
  const entries = [...body.rows].map((row) => {
    const text = row.cells[heading.cellIndex].textContent;
    return { row, text, number: heading.classList.contains("text") ? NaN : parseNumber(text) };
  });
  entries.sort((a, b) => {
    if (isNaN(a.number) && isNaN(b.number)) return sign * collator.compare(a.text, b.text);
    if (isNaN(a.number) || isNaN(b.number)) return isNaN(a.number) ? 1 : -1; // Gaps go last in both directions.
    return sign * (a.number - b.number);
  });
  for (const other of heading.parentNode.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  body.replaceChildren(...entries.map(({ row }) => row));
}

function makeSortable(table) {
  for (const heading of selectAll("th[scope=col]:not(:empty)", table)) {
    heading.append(createElement("button", { type: "button", onclick: () => sortBy(heading) }, ...heading.childNodes));
  }
  // The text describes the rows in their original order, so they are printed in that order.
  const body = table.tBodies[0];
  const originalRows = [...body.rows];
  addEventListener("beforeprint", () => {
    const sortedRows = [...body.rows];
    body.replaceChildren(...originalRows);
    addEventListener("afterprint", () => body.replaceChildren(...sortedRows), { once: true });
  });
}

// A spreadsheet gets numbers that it can read, and text that it neither runs as a formula nor takes for a number.
function createPastedCell(cell) {
  const text = cell.textContent;
  const isNumber = cell.matches("tbody :not(.text)") && !/^0\d/.test(text);
  if (isNumber) return createElement("td", {}, toAscii(text));
  const safeText = /^\s*[=+\-@"]/.test(text) ? `'${text}` : text;
  return setAttributes(createElement("td", {}, safeText), TEXT_FORMAT);
}

function copyTable(table) {
  const copy = createElement("table");
  for (const row of table.rows) {
    const copiedRow = copy.insertRow();
    for (const cell of row.cells) {
      copiedRow.append(createPastedCell(cell));
      for (let span = 1; span < cell.colSpan; span++) copiedRow.insertCell();
    }
  }
  const lines = [...copy.rows].map((row) => [...row.cells].map((cell) => cell.textContent).join("\t"));
  const fillClipboard = (event) => {
    event.clipboardData.setData("text/plain", lines.join("\n"));
    event.clipboardData.setData("text/html", copy.outerHTML);
    event.preventDefault();
  };
  // navigator.clipboard is missing from a page that an intranet serves without https.
  document.addEventListener("copy", fillClipboard);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fillClipboard);
  return isCopied;
}

// Keeps the headings under the search bar in a table that scrolls sideways. In other tables, page.css does this.
function pinHeadings(box) {
  const head = box.querySelector("thead");
  const { top, height } = box.getBoundingClientRect();
  const offset = Math.min(document.querySelector("search").offsetHeight - top, height - head.offsetHeight);
  head.style.top = box.matches(".fits") || offset <= 0 ? "" : `${offset - box.clientTop}px`;
}

function setUpTable(block) {
  const box = block.querySelector(".scroll");
  const table = box.querySelector("table");
  watchOverflow(box);
  for (const type of ["scroll", "resize"]) addEventListener(type, () => pinHeadings(box));
  if (block.matches(".sortable") && table.tBodies[0].rows.length > 1) makeSortable(table);
  const more = block.querySelector(".more");
  // When thousands of rows fold away, the reader would be left far below the table.
  more?.addEventListener("toggle", () => more.open || more.scrollIntoView({ block: "nearest" }));
  const copyButton = createButton(WORDS.copy, () => {
    if (copyTable(table)) copyButton.textContent = WORDS.copied;
    setTimeout(() => (copyButton.textContent = WORDS.copy), 1500);
  });
  block.append(createToolbar(copyButton));
}

// Figures

const marksByFigure = new Map();

// Returns the named marks of a figure. Their x and y are fractions of its size, from the top left.
function getMarks(figure) {
  if (!marksByFigure.has(figure)) {
    const marks = JSON.parse(figure.dataset.marks).map(([name, x, y, detail]) => ({ name, x, y, detail }));
    marksByFigure.set(figure, marks);
  }
  return marksByFigure.get(figure);
}

function addShape(svg, tag, attributes) {
  return svg.appendChild(setAttributes(document.createElementNS(svg.namespaceURI, tag), attributes));
}

function addRing(svg, mark, className, withName) {
  const { width, height } = svg.viewBox.baseVal;
  const x = mark.x * width;
  const y = mark.y * height;
  addShape(svg, "circle", { class: `ring ${className}`, cx: x, cy: y, r: 5 });
  if (!withName) return;
  const side = mark.x < 0.7 ? { x: x + 8, "text-anchor": "start" } : { x: x - 8, "text-anchor": "end" };
  addShape(svg, "text", { class: `ring-name ${className}`, y: y + 3, ...side }).textContent = mark.name;
}

function hideTooltip() {
  for (const element of selectAll(".pointed")) element.remove();
}

function showTooltip(figure, mark) {
  hideTooltip();
  if (!mark) return;
  const svg = figure.querySelector("svg");
  const box = svg.getBoundingClientRect();
  const frame = figure.getBoundingClientRect();
  const tip = createElement("div", { className: "tip pointed", role: "status" }, `${mark.name}\n${mark.detail}`.trim());
  addRing(svg, mark, "pointed", false);
  figure.append(tip);
  const left = box.left - frame.left + mark.x * box.width - tip.offsetWidth / 2;
  tip.style.left = `${Math.max(0, Math.min(left, frame.width - tip.offsetWidth))}px`;
  tip.style.top = `${box.top - frame.top + mark.y * box.height - tip.offsetHeight - 12}px`;
}

function findNearestMark(figure, event) {
  const { left, top, width, height } = figure.querySelector("svg").getBoundingClientRect();
  let [nearest, minDistance] = [null, POINTER_RADIUS];
  for (const mark of getMarks(figure)) {
    const distance = Math.hypot(left + mark.x * width - event.clientX, top + mark.y * height - event.clientY);
    if (distance < minDistance) [nearest, minDistance] = [mark, distance];
  }
  return nearest;
}

function addTooltips(figure) {
  if (figure.dataset.marks === "[]") return;
  const svg = figure.querySelector("svg");
  svg.onpointermove = svg.onpointerdown = (event) => showTooltip(figure, findNearestMark(figure, event));
  svg.onpointerleave = (event) => event.pointerType === "mouse" && hideTooltip();
  svg.onpointercancel = figure.onblur = hideTooltip;
  figure.tabIndex = 0;
  let index = -1;
  figure.onkeydown = (event) => {
    if (event.key === "Escape") hideTooltip();
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const marks = getMarks(figure);
    index = (index + step + marks.length) % marks.length;
    showTooltip(figure, marks[index]);
  };
}

function download(url, name) {
  createElement("a", { href: url, download: name }).click();
}

function toDataUrl(svg) {
  const copy = svg.cloneNode(true);
  copy.removeAttribute("style");
  for (const ring of selectAll(".ring, .ring-name", copy)) ring.remove();
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
}

async function savePng(svg, name) {
  const image = createElement("img", { src: toDataUrl(svg) });
  await image.decode();
  const [width, height] = ["width", "height"].map((side) => Math.round((svg.viewBox.baseVal[side] * PNG_DPI) / 72));
  const canvas = createElement("canvas", { width, height });
  canvas.getContext("2d").drawImage(image, 0, 0, width, height);
  download(canvas.toDataURL("image/png"), name);
}

function addPlaneSwitch(block, figures) {
  const show = (chosen) =>
    figures.forEach((figure, index) => {
      figure.hidden = figure !== chosen;
      buttons[index].setAttribute("aria-pressed", figure === chosen);
    });
  const buttons = figures.map((figure) => createButton(figure.dataset.plane, () => show(figure)));
  block.prepend(Object.assign(createToolbar(...buttons), { role: "group", ariaLabel: WORDS.planes }));
  show(figures[0]);
}

function setUpFigure(block) {
  const figures = selectAll("figure", block);
  figures.forEach(addTooltips);
  selectAll(".pan", block).forEach(watchOverflow);
  if (figures.length > 1) addPlaneSwitch(block, figures);
  const visibleSvg = () => block.querySelector("figure:not([hidden]) svg");
  block.append(
    createToolbar(
      createButton(WORDS.savePng, () => savePng(visibleSvg(), `${block.dataset.name}.png`)),
      createButton(WORDS.saveSvg, () => download(toDataUrl(visibleSvg()), `${block.dataset.name}.svg`)),
    ),
  );
}

// The search

function indexRows() {
  return selectAll(".scroll tbody tr").map((row) => ({
    row,
    name: normalize(row.querySelector(".name").textContent),
    texts: selectAll(".name, .text", row).map((cell) => normalize(cell.textContent)),
  }));
}

function highlightMarks(figure, matches) {
  const marks = getMarks(figure).filter((mark) => matches(normalize(mark.name)));
  const withNames = marks.length <= MAX_NAMED_RINGS && new Set(marks.map(({ name }) => name)).size === marks.length;
  for (const mark of marks.slice(0, MAX_RINGS)) addRing(figure.querySelector("svg"), mark, "lit", withNames);
}

function clearHighlights() {
  for (const element of selectAll("tr.found, text.match")) element.classList.remove("found", "current", "match");
  for (const ring of selectAll(".lit")) ring.remove();
}

// A whole name finds only that name, so that "Virginia" does not also find West Virginia.
function highlight(query, rowIndex) {
  const isWholeName = rowIndex.some(({ texts }) => texts.includes(query));
  const matches = (text) => (isWholeName ? text === query || text.startsWith(`${query} `) : text.includes(query));
  const entries = rowIndex.filter(({ texts }) => texts.some(matches));
  const names = new Set(entries.map(({ name }) => name));
  for (const { row } of entries) row.classList.add("found");
  if (!entries.length) {
    // The name of a group may be in a legend and nowhere else.
    for (const text of selectAll("svg text")) text.classList.toggle("match", matches(normalize(text.textContent)));
  }
  for (const figure of selectAll("figure")) highlightMarks(figure, (name) => matches(name) || names.has(name));
}

// Returns what Enter goes to in turn: the rows that were found, or else the matches in figures.
function getResults() {
  const rows = selectAll("tr.found");
  return rows.length ? rows : selectAll("figure:not([hidden]) :is(circle.lit, text.match)");
}

function describeResults(results) {
  if (!results.length) return document.querySelector(".table.cut") ? WORDS.notShown : WORDS.notFound;
  if (!results[0].matches("tr")) return WORDS.inFigure;
  return results.length === 1 ? WORDS.foundOne : WORDS.found.replace("{count}", results.length);
}

function addSearch() {
  const input = createElement("input", { type: "search", placeholder: WORDS.find, ariaLabel: WORDS.find });
  const status = createElement("output");
  let rowIndex = null;
  let current = -1;
  input.oninput = () => {
    const query = normalize(input.value);
    current = -1;
    clearHighlights();
    if (query) highlight(query, (rowIndex ??= indexRows()));
    status.value = query && describeResults(getResults());
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const results = getResults();
    if (!results.length) return;
    document.querySelector(".current")?.classList.remove("current");
    current = (current + 1) % results.length;
    results[current].classList.add("current");
    results[current].scrollIntoView({ block: "center" });
  };
  const bar = createElement("search", {}, createElement("form", { onsubmit }, input, status));
  document.body.prepend(bar);
  new ResizeObserver(() => document.body.style.setProperty("--search-height", `${bar.offsetHeight}px`)).observe(bar);
}

selectAll(".table").forEach(setUpTable);
selectAll(".figure").forEach(setUpFigure);
addSearch();
