// The document's text is only ever set as textContent or as a value, so none of it can become markup.
const { paragraphs, names, glossary, neverMark } = JSON.parse(document.getElementById("data").textContent);

const LANGUAGES = {
  si: { name: "Sinhala", letter: /\p{Script=Sinhala}/u, other: "ta" },
  ta: { name: "Tamil", letter: /\p{Script=Tamil}/u, other: "si" },
};

const find = (selector, parent = document) => parent.querySelector(selector);
const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const percent = (probability) => `${Math.round(100 * probability) || "<1"}%`;
const tidy = (text) => text.normalize("NFC").replace(/\s+/g, " ").trim();
const keyOf = (text) => tidy(text.replace(/\p{Cf}/gu, ""));
const targetOf = (name) => LANGUAGES[name.language].other;
const firstGuess = (name) => name.options[0]?.[0] ?? "";

function make(tag, properties, ...children) {
  const { dataset, ...rest } = properties;
  const element = Object.assign(document.createElement(tag), rest);
  Object.assign(element.dataset, dataset);
  element.append(...children);
  return element;
}

// ---- The document

function showDocument() {
  const several = paragraphs.some((paragraph) => paragraph.file !== paragraphs[0].file);
  const damaged = [];
  let file;
  for (const paragraph of paragraphs) {
    if (several && paragraph.file !== file) find("#document").append(make("h2", {}, paragraph.file));
    file = paragraph.file;
    const block = make("div", { className: "paragraph", dataset: { line: paragraph.line } });
    for (const { language, pieces } of paragraph.sentences) {
      const sentence = make("p", { className: "sentence", lang: language ?? "" });
      for (const piece of pieces)
        sentence.append(typeof piece === "string" ? piece : entityButton(piece, language));
      block.append(sentence);
    }
    for (const [problem, excerpt] of paragraph.damage) {
      block.id ||= `damage-${damaged.length}`;
      block.append(make("p", { className: "warning" }, `This line ${problem}${excerpt && `: “${excerpt}”`}`));
    }
    if (block.id) {
      const place = `${several ? `${paragraph.file}, l` : "L"}ine ${paragraph.line}`;
      damaged.push(make("li", {}, make("a", { href: `#${block.id}` }, place), ` ${paragraph.damage[0][0]}`));
    }
    find("#document").append(block);
  }
  find("#damage").hidden = !damaged.length;
  find("#damage summary").textContent =
    `Names may be missed in ${plural(damaged.length, "line")} with damaged text`;
  for (const item of damaged) find("#damage ul").append(item);
}

function showLegend() {
  const types = new Set(Array.from(document.querySelectorAll(".entity"), (button) => button.dataset.type));
  for (const type of [...types].sort())
    find("#legend").append(make("li", { dataset: { type } }, type.toLowerCase()));
  find("#legend").append(make("li", { className: "guessed" }, "guessed spelling"));
}

function entityButton(entity, language) {
  entity.parts = entity.parts.map((number) => names[number]);
  entity.button = make(
    "button",
    {
      className: "entity",
      type: "button",
      dataset: { type: entity.type },
      onclick: () => showDetails(entity),
    },
    make("span", {}, entity.text),
    make("span", { className: "translation", lang: LANGUAGES[language]?.other ?? "" }),
  );
  for (const name of entity.parts) name.entities.push(entity);
  refreshEntity(entity);
  return entity.button;
}

function refreshEntity(entity) {
  const spelling = (name) => (name.never ? name.source : (name.spelling ?? firstGuess(name)));
  const corrected = entity.parts.some((name) => spelling(name) !== firstGuess(name));
  const translation = find(".translation", entity.button);
  translation.textContent = corrected ? `✓ ${entity.parts.map(spelling).join(" ")}` : firstGuess(entity);
  translation.hidden = !translation.textContent;
  entity.button.title = corrected ? "Corrected. The case ending is added when you translate again." : "";
  entity.button.classList.toggle("corrected", corrected);
  entity.button.classList.toggle(
    "guessed",
    entity.guessed || entity.parts.some((name) => name.guessed && !isChecked(name)),
  );
}

function showDetails(entity) {
  const box = find("#details");
  const how = entity.origin
    ? `${entity.origin} · ${percent(entity.options[0][1])} confidence`
    : "left to the engine";
  const button = (label, onclick) => make("button", { type: "button", onclick }, label);
  const corrections = entity.parts.map((name) => button(`Correct ${name.source}`, () => edit(name)));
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
}

// ---- The table. A name is checked once it has a `spelling`, or is `never` to be marked.

const isChecked = (name) => name.never || name.spelling !== undefined;
let unsaved = false;

function addRow(name) {
  const row = (name.row = find("#row").content.firstElementChild.cloneNode(true));
  const input = (name.input = find("input", row));
  row.dataset.type = name.type;
  Object.assign(find(".source", row), { textContent: name.source, lang: name.language });
  Object.assign(input, {
    value: firstGuess(name),
    lang: targetOf(name),
    ariaLabel: `Spelling of ${name.source}`,
  });
  find(".origin", row).textContent = name.origin;

  let shown = 0;
  Object.assign(find(".find", row), {
    textContent: `${name.entities.length}×`,
    hidden: !name.entities.length,
    onclick: () => name.entities[shown++ % name.entities.length].button.scrollIntoView({ block: "center" }),
  });
  for (const [text, probability] of name.options.length > 1 ? name.options : []) {
    const choice = {
      type: "button",
      lang: input.lang,
      tabIndex: -1,
      onclick: () => accept(name, (input.value = text)),
    };
    find(".choices", row).append(make("button", choice, `${text} `, make("small", {}, percent(probability))));
  }

  const light = (on) => name.entities.forEach((entity) => entity.button.classList.toggle("lit", on));
  row.addEventListener("focusin", () => light(true));
  row.addEventListener("focusout", () => light(false));
  input.oninput = () => accept(name, input.value);
  input.onkeydown = (event) => {
    // Enter also ends a word in an input method, which is how these scripts are often typed.
    if (event.key !== "Enter" || event.isComposing) return;
    accept(name, input.value);
    const open = names.filter((each) => !each.row.hidden && !each.never);
    if (isChecked(name)) open[open.indexOf(name) + 1]?.input.focus();
  };
  find(".accept", row).onclick = () =>
    name.spelling === undefined ? accept(name, input.value) : reset(name, false);
  find(".never", row).onclick = () => reset(name, !name.never);
  find("#rows").append(row);
}

function accept(name, typed) {
  const target = LANGUAGES[targetOf(name)];
  const isSound = target.letter.test(typed) && !LANGUAGES[name.language].letter.test(typed);
  Object.assign(name, { never: false, spelling: isSound ? tidy(typed) : undefined });
  changed(name, isSound || !tidy(typed) ? "" : `Type it in ${target.name} letters.`);
}

function reset(name, never) {
  Object.assign(name, { never, spelling: undefined });
  name.input.value = firstGuess(name);
  changed(name, "");
}

function changed(name, problem) {
  name.input.disabled = name.never;
  name.input.setCustomValidity(problem);
  find(".problem", name.row).textContent = problem;
  find(".accept", name.row).ariaPressed = name.spelling !== undefined;
  find(".never", name.row).ariaPressed = name.never;
  name.entities.forEach(refreshEntity);
  unsaved = true;
  showProgress();
}

function showRows() {
  const all = find("[name=show][value=all]").checked;
  for (const name of names) name.row.hidden = !(all || name.guessed || isChecked(name));
  find("#nothing").hidden = names.some((name) => !name.row.hidden);
  find("#guessed-count").textContent = names.filter((name) => name.guessed).length;
  find("#all-count").textContent = names.length;
  showProgress();
}

function showProgress() {
  const wanted = names.filter((name) => name.guessed || isChecked(name));
  const checked = wanted.filter(isChecked).length;
  const earlier = glossary.length ? ` · ${plural(glossary.length, "glossary row")} kept` : "";
  find("#status").textContent = `${checked} of ${plural(wanted.length, "name")} checked${earlier}`;
  find("#save").disabled = !checked;
}

function edit(name) {
  find("#details").hidePopover();
  name.row.hidden = false;
  name.row.scrollIntoView({ block: "center" });
  name.input.focus();
}

function offer(entity) {
  find("#details").hidePopover();
  const { source, type } = find("#add").elements;
  source.value = entity.text;
  if ([...type.options].some((option) => option.value === entity.type)) type.value = entity.type;
  source.focus();
}

function addMissedName(event) {
  event.preventDefault();
  const { source, type } = event.target.elements;
  const language = Object.keys(LANGUAGES).find((code) => LANGUAGES[code].letter.test(source.value));
  if (!language) {
    source.setCustomValidity("Type the name as the document has it, in Sinhala or Tamil letters.");
    source.reportValidity();
    return;
  }
  let name = names.find((each) => keyOf(each.source) === keyOf(source.value));
  if (!name) {
    name = {
      source: tidy(source.value),
      language,
      type: type.value,
      origin: "added",
      guessed: true,
      options: [],
      entities: [],
    };
    names.push(name);
    addRow(name);
    showRows();
  }
  source.value = "";
  edit(name);
}

// ---- Saving

function glossaryRows() {
  const rows = [...glossary];
  const placeOf = new Map();
  rows.forEach(({ si, ta }, place) =>
    [si, ta].map(keyOf).forEach((key) => placeOf.has(key) || placeOf.set(key, place)),
  );
  for (const name of names.filter(isChecked)) {
    const row = {
      [name.language]: name.source,
      [targetOf(name)]: name.spelling ?? "",
      type: name.never ? neverMark : name.type,
    };
    rows[placeOf.get(keyOf(name.source)) ?? rows.length] = row;
  }
  // Two spellings of a name may share a translation, but a glossary's left column may hold no word twice.
  const repeats = (side) => {
    const keys = rows.map((row) => keyOf(row[side])).filter(Boolean);
    return keys.length - new Set(keys).size;
  };
  const columns = repeats("si") > repeats("ta") ? ["ta", "si", "type"] : ["si", "ta", "type"];
  return [{ si: "sinhala", ta: "tamil", type: "type" }, ...rows].map((row) =>
    columns.map((column) => row[column]),
  );
}

function csvCell(text) {
  // A spreadsheet runs a cell that begins with = + - or @, and may take any of , and ; to begin one.
  // A word joiner in front stops that, cannot be seen, and is dropped when the glossary is read.
  const inert = text.replace(/(^|[,;])([\s"]*)(?=[=+\-@])/g, "$1$2\u2060");
  return `"${inert.replaceAll('"', '""')}"`;
}

function save() {
  const unsound = names.find((name) => !name.input.validity.valid);
  if (unsound) return edit(unsound);
  // Excel needs the byte order mark to take the file for UTF-8.
  const text = `\ufeff${glossaryRows()
    .map((row) => `${row.map(csvCell).join(",")}\r\n`)
    .join("")}`;
  make("a", {
    href: URL.createObjectURL(new Blob([text], { type: "text/csv" })),
    download: "glossary.csv",
  }).click();
  unsaved = false;
}

for (const name of names) name.entities = [];
showDocument();
showLegend();
names.forEach(addRow);
showRows();
find("#save").onclick = save;
find("#reading").onwheel = () => find("#details").hidePopover();
find(".toolbar").onchange = showRows;
find("#add").onsubmit = addMissedName;
find("#add").oninput = () => find("#add input").setCustomValidity("");
addEventListener("beforeunload", (event) => unsaved && names.some(isChecked) && event.preventDefault());
