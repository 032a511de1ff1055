// All that the reviewer has done. The browser keeps it, so neither a reload nor a failed download loses it.
const work = {
  added: [], // { source, language, type } of each name that was missed
  names: {}, // by a name's number: any of spelling, source, type and never
  cells: {}, // by an old glossary row's number: its cells as they now are
  deleted: {}, // by the same: true
};
let isStored = true;

function restoreWork() {
  try {
    Object.assign(work, JSON.parse(localStorage.getItem(storageKey)));
  } catch {
    // The browser keeps nothing for this page. storeWork will find that out too.
  }
}

function storeWork() {
  try {
    localStorage.setItem(storageKey, JSON.stringify(work));
    isStored = true;
  } catch {
    isStored = false;
  }
  showProgress();
}

// A name as the reviewer has left it.
function decided(name) {
  const { source, type } = name;
  return { source, type, spelling: firstGuess(name), never: false, ...work.names[name.number] };
}

function problemOf(name) {
  const { source, spelling, never } = decided(name);
  if (!work.names[name.number]) return null;
  if (!isInScript(source, name.language))
    return { text: `Type the name in ${LANGUAGES[name.language].name} letters.`, stopsSaving: true };
  if (never) return null;
  if (!tidy(spelling)) return { text: "There is no spelling, so this name is not saved." };
  return isSpelling(spelling, targetOf(name)) ? null : { text: askForLetters(targetOf(name)), stopsSaving: true };
}

const isChecked = (name) => Boolean(work.names[name.number]) && !problemOf(name);
const cellsOf = (number) => work.cells[number] ?? glossary.rows[number];
