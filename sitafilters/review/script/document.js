// The document, with a button for each entity. They share one Tab stop, and the arrow keys move among them.
const sentences = paragraphs.flatMap((paragraph) => paragraph.sentences);
const textOf = (piece) => piece.text ?? piece;

function showDocument() {
  const several = paragraphs.some((paragraph) => paragraph.file !== paragraphs[0].file);
  const damaged = [];
  let file;
  for (const paragraph of paragraphs) {
    if (several && paragraph.file !== file) find("#document").append(make("h2", {}, paragraph.file));
    file = paragraph.file;
    const block = make("div", { className: "paragraph", dataset: { line: paragraph.line } });
    for (const sentence of paragraph.sentences) {
      for (const piece of sentence.pieces) piece.parts &&= piece.parts.map((number) => names[number]);
      sentence.element = make("p", { className: "sentence", lang: sentence.language ?? "" });
      showSentence(sentence);
      block.append(sentence.element);
    }
    if (paragraph.translation) showTranslation(block, paragraph);
    const problems = [...paragraph.damage, ...paragraph.findings.map((finding) => [`may be wrong (${finding})`, ""])];
    for (const [problem, excerpt] of problems) {
      block.id ||= `damage-${damaged.length}`;
      block.append(make("p", { className: "warning" }, `This line ${problem}${excerpt && `: “${excerpt}”`}`));
    }
    if (block.id) {
      const place = `${several ? `${paragraph.file}, l` : "L"}ine ${paragraph.line}`;
      damaged.push(make("li", {}, make("a", { href: `#${block.id}` }, place), ` ${problems[0][0]}`));
    }
    find("#document").append(block);
  }
  find("#damage").hidden = !damaged.length;
  find("#damage summary").textContent = paragraphs.some((paragraph) => paragraph.findings.length)
    ? `Check the names and figures of ${plural(damaged.length, "line")}`
    : `Names may be missed in ${plural(damaged.length, "line")} with damaged text`;
  for (const item of damaged) find("#damage ul").append(item);
  find(".entity")?.setAttribute("tabindex", 0);
}

function showTranslation(block, { translation, sentences: [{ language }] }) {
  const stretches = translation.map((text, place) => (place % 2 ? make("mark", {}, text) : text));
  const translated = make("p", { className: "sentence translated", lang: LANGUAGES[language]?.other ?? "" }, ...stretches);
  const source = make("div", {}, ...block.children);
  block.append(make("div", { className: "beside" }, source, translated));
}

function showSentence({ element, pieces, language }) {
  element.replaceChildren();
  for (const piece of pieces) element.append(piece.parts ? (piece.button ?? entityButton(piece, language)) : piece);
}

function showLegend() {
  const types = new Set(Array.from(document.querySelectorAll(".entity"), (each) => each.dataset.type));
  for (const type of [...types].sort())
    find("#legend").append(make("li", { dataset: { type } }, type.toLowerCase()));
  find("#legend").append(make("li", { className: "guessed" }, "guessed spelling"));
}

function entityButton(entity, language) {
  entity.button = button(make("span", {}, entity.text), () => showDetails(entity), {
    className: "entity",
    tabIndex: -1,
  });
  entity.button.append(make("span", { className: "translation", lang: LANGUAGES[language]?.other ?? "" }));
  for (const name of entity.parts) name.entities.push(entity);
  refreshEntity(entity);
  return entity.button;
}

function refreshEntity(entity) {
  const parts = entity.parts.filter((name) => !decided(name).never);
  const spelling = (name) => (isChecked(name) ? decided(name).spelling : firstGuess(name));
  const isPlain = entity.parts.length > 0 && !parts.length;
  const corrected = parts.length < entity.parts.length || parts.some((name) => spelling(name) !== firstGuess(name));
  const translation = find(".translation", entity.button);
  translation.textContent = corrected ? `✓ ${parts.map(spelling).join(" ")}` : firstGuess(entity);
  translation.hidden = isPlain || !translation.textContent;
  entity.button.dataset.type = parts.map((name) => work.names[name.number]?.type).find(Boolean) ?? entity.type;
  entity.button.title = corrected && !isPlain ? "Corrected. The case ending is added when you translate again." : "";
  entity.button.classList.toggle("plain", isPlain);
  entity.button.classList.toggle("corrected", corrected);
  entity.button.classList.toggle("guessed", entity.guessed || parts.some((name) => name.guessed && !isChecked(name)));
}

// An added name is found by its letters. Its last sign may give way to an ending, so that is left open.
function findMentions(name) {
  const stem = keyOf(name.source).replace(/(?<=..)(?:\u0bae\u0bcd|\p{M})$/u, "");
  const letters = Array.from(stem, (letter) => `\\u{${letter.codePointAt(0).toString(16)}}`);
  const pattern = new RegExp(`(?<![\\p{L}\\p{M}])${letters.join("\\p{Cf}*")}[\\p{L}\\p{M}\\p{Cf}]*`, "gu");
  for (const sentence of sentences) {
    const matches = [...sentence.pieces.map(textOf).join("").matchAll(pattern)];
    for (const { index, 0: text } of matches) {
      markMention(sentence, name, index, index + text.length);
      showSentence(sentence);
    }
  }
}

function markMention(sentence, name, start, end) {
  let offset = 0;
  sentence.pieces = sentence.pieces.flatMap((piece) => {
    const { length } = textOf(piece);
    const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, length)];
    offset += length;
    if (from >= to) return [piece];
    if (piece.parts) {
      if (!piece.parts.includes(name)) name.entities.push(piece);
      piece.parts = [...new Set([...piece.parts, name])];
      return [piece];
    }
    if (!piece.slice(from, to).trim()) return [piece];
    const entity = { text: piece.slice(from, to), type: name.type, options: [], parts: [name] };
    return [piece.slice(0, from), entity, piece.slice(to)];
  });
}

function reveal(entity) {
  if (!find("#reading").checkVisibility()) showView("document");
  entity.button.scrollIntoView({ block: "center" });
}

function moveAmongEntities(event) {
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  if (!step || !event.target.matches(".entity")) return;
  const all = [...document.querySelectorAll(".entity")];
  const next = all[all.indexOf(event.target) + step];
  if (!next) return;
  event.preventDefault();
  [event.target.tabIndex, next.tabIndex] = [-1, 0];
  next.focus();
}

function showDetails(entity) {
  const box = find("#details");
  const how = entity.origin
    ? `${entity.origin} · ${percent(entity.options[0][1])} confidence`
    : "left to the engine";
  const corrections = entity.parts.map((name) => button(`Correct ${decided(name).source}`, () => edit(name)));
  box.dataset.type = entity.type;
  box.replaceChildren(
    make("h3", {}, entity.text),
    make("p", {}, `${entity.type.toLowerCase()} · ${how}`),
    ...entity.options.map(([text, probability]) =>
      make("div", { className: "option" }, make("span", {}, text), make("small", {}, percent(probability))),
    ),
    ...(corrections.length ? corrections : [button("Give it a spelling", () => offer(entity))]),
  );
  box.showPopover();
  const { left, top, bottom } = entity.button.getBoundingClientRect();
  const fitsBelow = bottom + box.offsetHeight + 12 < innerHeight;
  box.style.left = `${Math.max(8, Math.min(left, innerWidth - box.offsetWidth - 8))}px`;
  box.style.top = `${fitsBelow ? bottom + 6 : Math.max(8, top - box.offsetHeight - 6)}px`;
  find("button", box).focus();
}
