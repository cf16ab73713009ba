// A search hit's address names the words that were found. They are unfolded, marked and scrolled to.
"use strict";

addEventListener("load", () => {
  const address = new URL(location);
  const words = address.searchParams.get("found");
  if (!words) return;
  address.searchParams.delete("found");
  history.replaceState(null, "", address);

  const scope = document.querySelector("main article") ?? document.querySelector("main");
  const heading = document.querySelector(":target");
  const texts = [];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  if (scope.contains(heading)) walker.currentNode = heading;
  while (walker.nextNode()) if (!walker.currentNode.parentElement.closest(".backlinks, label, select")) texts.push(walker.currentNode);

  // As in the hit's excerpt, the start of a word comes before the inside of one.
  const exactly = words.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  for (const pattern of [new RegExp(`(^|[^\\p{L}\\p{N}])${exactly}`, "u"), new RegExp(`()${exactly}`)]) {
    const text = texts.find((each) => pattern.test(each.data));
    if (!text) continue;
    const match = pattern.exec(text.data);
    return reveal(text, match.index + match[1].length);
  }

  function reveal(text, start) {
    const holder = text.parentElement;
    for (let part = holder; part; part = part.parentElement) if (part.matches("details")) part.open = true;
    if (holder.matches("textarea")) {
      holder.setSelectionRange(start, start);
      holder.blur();
      holder.focus(); // which scrolls to the caret
      return holder.setSelectionRange(start, start + words.length);
    }
    const mark = Object.assign(document.createElement("mark"), { className: "found" });
    const range = new Range();
    range.setStart(text, start);
    range.setEnd(text, start + words.length);
    range.surroundContents(mark);
    mark.scrollIntoView({ block: "center", behavior: "instant" });
  }
});
