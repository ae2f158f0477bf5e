// Reads an entry exactly, by the tables of answers/numerals.py and answers/words.py.
// A value is [top, bottom] in BigInt. An entry's codes are those of answers/codes.py, as text.

const GRAMMAR = DATA.grammar;
const UNITS_IN_ONE = BigInt(GRAMMAR.unitsInOne);

const absolute = (number) => (number < 0n ? -number : number);
const isTooLong = (typed) => [...typed].length > GRAMMAR.mostCharacters;
const wholeMatch = (pattern, text) => new RegExp(`^(?:${pattern})$`).exec(text);

function rewritten(text, rewrites) {
  return rewrites.reduce((now, [pattern, by]) => now.replace(new RegExp(pattern, "g"), by), text);
}

function tidy(text) {
  const plain = rewritten(text, GRAMMAR.rewritesBefore).normalize("NFKC").toLowerCase();
  return rewritten(plain, GRAMMAR.rewritesAfter);
}

function decimal(numeral) {
  const [whole, decimals = ""] = numeral.split(/[.,']/);
  return [BigInt(whole + decimals), 10n ** BigInt(decimals.length)];
}

function repeating([, start, marked]) {
  const block = marked.replace(/[^0-9]/g, "");
  const [top, bottom] = decimal(start);
  const nines = 10n ** BigInt(block.length) - 1n;
  return [top * nines + BigInt(block), bottom * nines];
}

function readNumeral(numeral) {
  const ending = GRAMMAR.numerals
    .filter(([pattern]) => wholeMatch(pattern, numeral))
    .map(([, dropped]) => decimal(rewritten(numeral, [[dropped, ""]])));
  const endless = GRAMMAR.repeating.map((pattern) => wholeMatch(pattern, numeral));
  return [...ending, ...endless.filter(Boolean).map(repeating)];
}

function wholeRoot(square) {
  let root = square;
  while (root * root > square) root = (root + square / root) / 2n;
  return root;
}

function readTerm(term, roots) {
  const root = roots && wholeMatch(GRAMMAR.root, term);
  if (root) {
    const one = 10n ** BigInt(GRAMMAR.rootPlaces);
    return [[BigInt(root[1] ?? 1) * wholeRoot(BigInt(root[2]) * one * one), one]];
  }
  const match = wholeMatch(GRAMMAR.term, term);
  if (!match) return [];
  const [, sign, whole, top, bottom, numeral, divisor = "1", exponent = "0", percent] = match;
  const power = BigInt(exponent);
  if (absolute(power) > GRAMMAR.mostExponent) return [];
  const values = whole
    ? [[BigInt(whole) * BigInt(bottom) + BigInt(top), BigInt(bottom)]]
    : readNumeral(numeral).flatMap(([a, b]) => readNumeral(divisor).map(([c, d]) => [a * d, b * c]));
  const times = (sign === "-" ? -1n : 1n) * 10n ** (power > 0n ? power : 0n);
  const over = (percent ? 100n : 1n) * 10n ** (power < 0n ? -power : 0n);
  return values.filter(([, b]) => b).map(([a, b]) => [a * times, b * over]);
}

// Every value that the entry can mean: two for "1,125", none if it is not a number.
function readNumbers(typed, { roots }) {
  if (isTooLong(typed)) return [];
  const terms = rewritten(tidy(typed), GRAMMAR.rewritesNumber).split("=");
  const sides = terms.map((term) => readTerm(term, roots));
  const agree = ([a, b], [c, d]) => 2n * UNITS_IN_ONE * absolute(a * d - c * b) <= b * d;
  return sides.pop().filter((value) => sides.every((side) => side.some((other) => agree(value, other))));
}

// The nearest whole number of units, with halves away from zero.
const unitsOf = ([a, b]) => ((a < 0n ? -1n : 1n) * (2n * absolute(a) * UNITS_IN_ONE + b)) / (2n * b);

// The text as known phrases, longest first; nothing if any of it is unknown.
function splitPhrases(text, phrases) {
  const isBreak = (at) => GRAMMAR.separators.includes(text.charAt(at));
  const longestFirst = phrases.filter(Boolean).sort((a, b) => b.length - a.length);
  const found = [];
  for (let at = 0; at < text.length; ) {
    const phrase = longestFirst.find((p) => text.startsWith(p, at) && isBreak(at + p.length));
    if (phrase) found.push(phrase);
    else if (!isBreak(at)) return [];
    at += phrase ? phrase.length : 1;
  }
  return found;
}

function wordCodes(typed, words) {
  if (words.asPrinted.includes(typed)) return [1n << BigInt(words.asPrinted.indexOf(typed))];
  if (isTooLong(typed)) return [];
  const labels = new Map(words.labels);
  const names = new Map(words.names);
  const known = [...labels.keys(), ...names.keys(), ...GRAMMAR.tiePhrases, ...GRAMMAR.fillers];
  let byLabel = 0n;
  let byName = 0n;
  let saysTie = false;
  for (const phrase of splitPhrases(tidy(typed), known)) {
    if (labels.has(phrase)) byLabel |= BigInt(labels.get(phrase));
    else if (names.has(phrase)) byName |= BigInt(names.get(phrase));
    else saysTie ||= GRAMMAR.tiePhrases.includes(phrase);
  }
  if (byLabel && byName && byLabel !== byName) return [];
  const named = byLabel | byName;
  if (saysTie && !words.allowsTie) return [];
  const namesOne = named === -1n || (named && !(named & (named - 1n)));
  if (namesOne) return saysTie ? [] : [named];
  return words.allowsSeveral && (named || saysTie) ? [named || GRAMMAR.tieCode] : [];
}

// A code for each way to read the entry; none if it is no answer of this kind.
// With no position, as from a user's copy of the worksheet.js of 0.1.0, it is read as any part's.
function readEntry(typed, kind, vocabulary, position) {
  if (kind === "number") return readNumbers(typed, vocabulary).map(unitsOf).map(String);
  const parts = position === undefined ? vocabulary.parts.filter(Boolean) : [vocabulary.parts[position]];
  return parts.flatMap((words) => wordCodes(typed, words)).map(String);
}
