// The document's text is only ever set as textContent or as a value, so none of it can become markup.
const { paragraphs, names, glossary, marks, storageKey } = JSON.parse(
  document.getElementById("data").textContent,
);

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
const fromTemplate = (id) => find(id).content.firstElementChild.cloneNode(true);

function make(tag, properties, ...children) {
  const { dataset, ...rest } = properties;
  const element = Object.assign(document.createElement(tag), rest);
  Object.assign(element.dataset, dataset);
  element.append(...children);
  return element;
}

const button = (label, onclick, more) => make("button", { type: "button", onclick, ...more }, label);

function isInScript(text, language) {
  const { letter, other } = LANGUAGES[language];
  return letter.test(text) && !LANGUAGES[other].letter.test(text);
}

// An acronym such as UNICEF may stay in Latin letters.
const isSpelling = (text, language) => isInScript(text, language) || /^[A-Z][A-Z\d .&-]+$/.test(tidy(text));
const askForLetters = (language) => `Type it in ${LANGUAGES[language].name} letters.`;
