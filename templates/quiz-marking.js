// An entry's verdict, by the tables of export/quiz_marking.py. A sheet is the text of each part.

const UNIT = 1 / GRAMMAR.unitsInOne;
// Slopes are measured at one row and used at its neighbors.
const SLOPE_SLACK = 0.005;
// An answer further than this share from every right row was not worked from one.
const NEAR_A_ROW = 0.01;

const asFloat = ([top, bottom]) => Number(top) / Number(bottom);
const askOf = (version, position) => version.asks.find(({ positions }) => positions.includes(position));
const countOf = (truths) => truths.filter(Boolean).length;

// For a number that lies half-way between two codes, the lower and the higher.
function neighborsOf([top, bottom]) {
  const halves = (2n * UNITS_IN_ONE * top) / bottom;
  const isHalfWay = halves * bottom === 2n * UNITS_IN_ONE * top && halves % 2n !== 0n;
  return isHalfWay ? [(halves - 1n) / 2n, (halves + 1n) / 2n] : [];
}

function states(version, typed, table) {
  const isAccepted = (number) =>
    table.accepted.includes(`${unitsOf(number)}`) || table.accepted.includes(neighborsOf(number).join("|"));
  return Boolean(table) && readNumbers(typed ?? "", version.vocabulary).some(isAccepted);
}

// Which answers to an ask are on the key's scale, which on the other, and whether most are on that.
function scalesOf(version, { positions }, sheet) {
  const plain = positions.map((at) => states(version, sheet[at], version.parts[at]));
  const scaled = positions.map((at) => states(version, sheet[at], version.parts[at].scaled));
  return { plain, scaled, isScaled: countOf(scaled) > countOf(plain) };
}

// The ways to take an earlier ask's answers: as offsets from the nearest row, or as an exact row.
function footholds(version, { positions, rows }, sheet) {
  const readings = positions.map((at) => readNumbers(sheet[at] ?? "", version.vocabulary).map(asFloat));
  if (!readings.every((values) => values.length)) return [];
  const nearest = (offsets) => offsets.sort((a, b) => Math.abs(a) - Math.abs(b))[0];
  const found = rows.map(({ values, isExact }, row) => {
    const offsets = values.map((value, at) => nearest(readings[at].map((typed) => typed - value)));
    const reach = NEAR_A_ROW * Math.max(1, ...values.map(Math.abs));
    return { row, offsets, isExact, reach, distance: Math.max(...offsets.map(Math.abs)) };
  });
  const [closest] = found.sort((a, b) => a.distance - b.distance);
  const whole = found.filter(({ isExact, distance }) => isExact && distance <= UNIT * 0.500001);
  return [...(closest.distance <= closest.reach ? [closest] : []), ...whole.map(({ row }) => ({ row, offsets: [] }))];
}

// The least and the most by which the offsets move an answer.
function shiftOf(taken, slopes, item) {
  let [low, high] = [0, 0];
  taken.forEach(({ offsets }, ask) => {
    offsets.forEach((offset, at) => {
      const moves = slopes[ask][at].map((slope) => slope[item] * offset);
      const slack = SLOPE_SLACK * Math.abs(moves[0]);
      low += Math.min(...moves) - slack;
      high += Math.max(...moves) + slack;
    });
  });
  return [low, high];
}

// What the part before this one holds, if it is right. An item of a recurrence is worked from it.
function previousValues(version, position, sheet) {
  const isRightBefore = markEntry(version, position - 1, sheet).verdict === "right";
  return isRightBefore ? readNumbers(sheet[position - 1], version.vocabulary).map(asFloat) : [];
}

// The spans in which a part's answer lies when it is worked from the sheet's earlier answers.
function workedSpans(version, position, sheet) {
  const ask = askOf(version, position);
  const item = ask.positions.indexOf(position);
  return ask.ways.flatMap((way) => {
    const mixtures = way.asks
      .map((at) => footholds(version, version.asks[at], sheet))
      .reduce((sofar, holds) => sofar.flatMap((taken) => holds.map((hold) => [...taken, hold])), [[]]);
    const chainSlope = way.chain[item - 1];
    const previous = chainSlope ? previousValues(version, position, sheet) : [];
    return mixtures.flatMap((taken) => {
      const line = way.lines.find(({ rows }) => rows.every((row, at) => row === taken[at].row));
      if (!line) return [];
      const [low, high] = shiftOf(taken, way.slopes[line.slopes], item);
      const chainMove = (values, typed) => {
        const [least, most] = shiftOf(taken, way.slopes[line.slopes], item - 1);
        return chainSlope * (typed - values[item - 1] - (least + most) / 2);
      };
      return line.results
        .flatMap((values) => [values[item], ...previous.map((typed) => values[item] + chainMove(values, typed))])
        .map((value) => [value + low, value + high]);
    });
  });
}

function isWithin(number, [low, high]) {
  const reaches = (value, reach) => {
    const margin = reach + 1e-10 + Math.abs(value) * 1e-14;
    return low - margin <= value && value <= high + margin;
  };
  const isFifthPlace = neighborsOf(number).length > 0 && reaches(asFloat(number), UNIT / 20);
  return isFifthPlace || reaches(Number(unitsOf(number)) * UNIT, UNIT / 2);
}

// The verdict on one part of a sheet whose earlier asks have been put right.
function markEntry(version, position, sheet) {
  const [typed, part] = [sheet[position], version.parts[position]];
  const codes = readEntry(typed, part.kind, version.vocabulary, position);
  const verdict = (name, mistakes = []) => ({ verdict: name, mistakes: [...new Set(mistakes)], codes });
  const diagnosed = (wrong) => wrong.flatMap((code) => part.diagnosed[code] ?? []);
  if (!codes.length) return verdict(tidy(typed) ? "unreadable" : "blank");
  if (part.kind !== "number") {
    return codes.some((code) => part.accepted.includes(code)) ? verdict("right") : verdict("wrong", diagnosed(codes));
  }
  const numbers = readNumbers(typed, version.vocabulary);
  const mistakes = diagnosed(numbers.flatMap((number) => [unitsOf(number), ...neighborsOf(number)]));
  const isKey = states(version, typed, part);
  if (part.scaled && (isKey || states(version, typed, part.scaled))) {
    const ask = askOf(version, position);
    const { plain, scaled, isScaled } = scalesOf(version, ask, sheet);
    const keepsScale = (isScaled ? scaled : plain)[ask.positions.indexOf(position)];
    return keepsScale ? verdict("right") : verdict("wrong", [DATA.mixedScales, ...(isKey ? [] : mistakes)]);
  }
  const isWorked = () => workedSpans(version, position, sheet).some((span) => numbers.some((n) => isWithin(n, span)));
  return isKey || isWorked() ? verdict("right") : verdict("wrong", mistakes);
}
