// How the student stands, and which question comes next.

// A skill is judged by so many of its latest questions.
const RECENT = 3;
const SECURE = 0.75;
// What is not yet tried comes after what is going badly, and before what is going well.
const UNTRIED = 0.5;

const mean = (numbers) => (numbers.length ? total(numbers) / numbers.length : null);
const skillsOn = (topic) => SKILLS.filter((skill) => skill.topic === topic);

// The item with the lowest ranks, compared in turn. Of equals, the first.
function least(items, ranksOf) {
  const compare = (a, b) => a.ranks.map((rank, at) => rank - b.ranks[at]).find(Boolean) ?? 0;
  return items.map((item) => ({ item, ranks: ranksOf(item) })).sort(compare)[0]?.item;
}

// Oldest first.
function resultsOf(skill) {
  const attempts = skill.questions.map((question) => work.attempt(question));
  return attempts.filter((attempt) => attempt?.finished).sort((a, b) => a.finished - b.finished);
}

// The share of marks earned lately, or null.
const scoreOf = (skill) => mean(resultsOf(skill).slice(-RECENT).map(({ share }) => share));

// One right answer may be luck.
const isSecure = (skill) => resultsOf(skill).length > 1 && scoreOf(skill) >= SECURE;

function standingIn(topic) {
  const skills = skillsOn(topic.id);
  const scores = skills.map(scoreOf).filter((score) => score !== null);
  return { topic, skills: skills.length, tried: scores.length, secure: countOf(skills.map(isSecure)), score: mean(scores) };
}

const weakestFirst = (standings) => standings.sort((a, b) => (a.score ?? UNTRIED) - (b.score ?? UNTRIED));

// A question of an exam that is under way is not to be practiced.
function practicable(skills) {
  const held = new Set(work.runningMock?.questions);
  return skills.flatMap((skill) => skill.questions).filter(({ id }) => !held.has(id));
}

// Oldest first.
function missedQuestions() {
  const missed = practicable(SKILLS).filter((question) => work.attempt(question)?.share < 1);
  return missed.sort((a, b) => work.attempt(a).finished - work.attempt(b).finished);
}

// A scope is "topic/ID", "lesson/ID", "skill/N" or "missed". This gives its skills, and then its topic's.
function circlesOf(scope) {
  const [sort, ...rest] = scope.split("/");
  const name = rest.join("/");
  const own = SKILLS.filter((skill) => `${sort === "skill" ? skill.at : skill[sort]}` === name);
  return own.length ? [own, skillsOn(own[0].topic)] : [SKILLS];
}

function nextQuestion(scope, last) {
  if (scope === "missed") {
    const others = missedQuestions().filter((question) => question !== last);
    return least(others, (question) => [work.attempt(question).changed ?? 0]);
  }
  const circles = circlesOf(scope).map(practicable);
  const unseen = circles.map((circle) => circle.filter((question) => !work.attempt(question))).find(({ length }) => length);
  if (!unseen) {
    // Those passed over come first, and then the one that is least fresh in the mind.
    return least(circles[0], (question) => {
      const attempt = work.attempt(question);
      return [question === last, isFinished(attempt), attempt.changed ?? 0];
    });
  }
  const opened = (skill) => skill.questions.filter((question) => work.attempt(question)).length;
  const skill = least([...new Set(unseen.map((question) => question.skill))], (one) => [
    one === last?.skill,
    scoreOf(one) ?? UNTRIED,
    opened(one),
    one.at,
  ]);
  // Written questions first, which leaves five choices for the mock exams; and each case in turn.
  const seenQuotes = new Set(skill.questions.filter((one) => work.attempt(one)).flatMap(({ quotes }) => quotes));
  return least(
    unseen.filter((question) => question.skill === skill),
    ({ key, quotes, id }) => [Boolean(key), quotes.filter((quote) => seenQuotes.has(quote)).length, Number(id.split(".")[1])],
  );
}
