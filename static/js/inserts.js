// What the editor's buttons write, and where. Each leaves whole Markdown, and is one Ctrl+Z.
"use strict";

const MARGIN = /^(?:[ \t]*(?:>|#{1,6} |[-*+] (?:\[[ xX]\] )?|\d+[.)] ))*[ \t]*/;
const WHOLE = /`[^`]*`|!?\[\[.*?\]\]|!?\[.*?\]\(.*?\)|[^\s`[]+/g; // what nothing is put inside
let hinted = ""; // the place and words of the last hint, which is no selection of the writer's

/** The text's outermost blocks. A `closed` one takes nothing more inside it. */
function blocksOf(value) {
  const front = /(?<![^])---\n[^]*?\n---(?=\n|$)/;
  const fence = /(?<![^\n])[ \t]*(`{3,}|~{3,})[^`\n]*(?:\n[^]*?)??(?:\n[ \t]*\1[`~]*[ \t]*(?=\n|$)|$)/;
  const heading = /(?<![^\n])#{1,6} .*/;
  const lines = /(?<![^\n]).*\S.*(?:\n(?![ \t]*(?:```|~~~)|#{1,6} ).*\S.*)*/;
  const any = new RegExp([front, fence, heading, lines].map((each) => each.source).join("|"), "g");
  return [...value.matchAll(any)].map(({ 0: words, index }) => ({
    words,
    start: index,
    end: index + words.length,
    closed: /^\s*(---\n|# |```|~~~|\|)|```|~~~/.test(words),
  }));
}

/** In a pattern, ¶ is a new line, and what is between « and » is left selected to be typed over. */
function insert(field, pattern) {
  const { value } = field;
  let { selectionStart: from, selectionEnd: to } = field;
  if (hinted === `${from} ${value.slice(from, to)}` || !value.slice(from, to).trim()) from = to;
  from += value.slice(from, to).search(/\S|$/);
  to = from + value.slice(from, to).trimEnd().length;
  const [before, hint = "", after = ""] = pattern.replace(/¶/g, "\n").split(/[«»]/);
  const blocks = blocksOf(value);
  const top = blocks.slice(0, blocks[0]?.words.startsWith("---\n") ? 2 : 1).filter((each) => /^(---\n|# )/.test(each.words)).pop();
  if (top && from < top.end) from = to = Math.max(top.end, to);
  const touched = blocks.filter(({ start, end }) => start <= to && from <= end);
  const wraps = Boolean(hint) && from < to && !/```|!\[/.test(before) && !touched.some((each) => each.closed);
  const place = before.startsWith("\n") ? asBlock(value, from, to, touched, wraps, before) : inLine(value, from, to, touched, wraps);
  write(field, place, before.trimStart(), place.words || hint, after.trimEnd());
}

function asBlock(value, from, to, touched, wraps, before) {
  const end = touched.at(-1)?.end ?? to;
  if (!wraps) return { from: end, to: end, apart: true };
  const lineStart = value.lastIndexOf("\n", from - 1) + 1;
  const marked = touched.some(({ words }) => words.split("\n").some((line) => line.match(MARGIN)[0].trim()));
  const whole = !value.slice(touched[0].start, from).replace(MARGIN, "") && to >= value.slice(0, end).trimEnd().length;
  const lines = value.slice(from, to).split("\n").map((line) => line.replace(MARGIN, "").replace(/^\[!.*?\][+-]? ?/, ""));
  const words = before.includes(">") ? lines.join("\n> ") : lines.filter(Boolean).join(before.includes("- [") ? "\n- [ ] " : " ");
  // Cutting a list, a quotation or a secret in two would change what the rest of it is.
  if (marked && !whole) {
    const isWords = from >= lineStart + value.slice(lineStart).match(MARGIN)[0].length && !value.slice(from, to).includes("[!");
    return { from: isWords ? from : end, to: end, rest: isWords ? value.slice(to, end) : "", apart: true, words };
  }
  return { from: marked ? lineStart : from, to, apart: true, words };
}

function inLine(value, from, to, touched, wraps) {
  const start = to && value.lastIndexOf("\n", to - 1) + 1;
  const line = value.slice(start).match(/.*/)[0];
  const block = touched.at(-1);
  if (!block || block.closed || /^#{1,6} /.test(block.words)) return { from: block?.end ?? to, to: block?.end ?? to, apart: true };
  const margin = start + line.match(new RegExp(`${MARGIN.source}(\\[!.*?\\][+-]? ?)?`))[0].length;
  const spans = [...line.matchAll(WHOLE)].map(({ 0: words, index }) => [start + index, start + index + words.length, words]);
  const marks = spans.some(([left, right, words]) => left < to && from < right && /[`[]/.test(words));
  if (wraps && from >= margin && !marks) return { from, to, words: value.slice(from, to).replace(/["\]|]/g, "") };
  const at = Math.max(margin, spans.find(([left, right]) => left < to && to < right)?.[1] ?? to);
  return { from: at, to: at, spaced: true };
}

function write(field, { from, to, apart, spaced, rest = "" }, before, words, after) {
  const { value } = field;
  if (apart) {
    if (!rest) from = value.slice(0, from).trimEnd().length;
    to += value.slice(to).match(/^(?:[ \t]*\n)+|^[ \t]*/)[0].length;
  }
  const unclosed = blocksOf(value.slice(0, from)).at(-1)?.words.match(/^\s*(```+|~~~+)(?![^]*\n\s*\1)/);
  const [left, right] = [value[from - 1], value[to]];
  const head = rest + (unclosed && apart ? `\n${unclosed[1]}` : "") + (apart ? "\n\n".repeat(from > 0) : " ".repeat(Boolean(spaced && left?.trim()))) + before;
  const tail = after + (apart ? "\n\n" : " ".repeat(Boolean(spaced && /[\p{L}\p{N}`[]/u.test(right ?? ""))));
  field.setSelectionRange(from, to);
  typeInto(field, head + words + tail);
  const start = from + head.length;
  if (words) field.setSelectionRange(start, start + words.length);
  else if (apart && before.startsWith("`") && !before.startsWith("```")) field.setSelectionRange(start, start);
  hinted = `${start} ${words}`;
}

/** Enter goes on with a quotation, and on an empty line of one ends it, so that prose stays out of it. */
function continueQuotation(field, event) {
  const { value, selectionStart: from, selectionEnd: to } = field;
  const line = value.slice(value.lastIndexOf("\n", from - 1) + 1, from);
  if (!line.startsWith(">") || from !== to || event.isComposing) return;
  if (event.key === ">" && line === "> ") field.setSelectionRange(from - 2, to); // typed from habit
  if (event.key !== "Enter") return;
  event.preventDefault();
  const ends = !line.slice(1).trim() && !value[to]?.trim();
  if (ends) field.setSelectionRange(from - line.length, to);
  typeInto(field, ends ? "\n" : "\n> ");
}
