"""A drill with answer sheets, and ways to fill them in."""

import json

import numpy as np
import paper
from running import read_key, run, run_json

CHOICES = ("--style", "choice", "--problems", 6)
# Problems with several numbers and a winner.
NUMBERS = ("--type", "prior-adjustment", "--problems", 3)


def roster(folder, count=3):
    names = ["Ann Roe", "Bo Li", "Cy Diaz", "Di Okafor"][:count]
    rows = [f"{1001 + at},{name}" for at, name in enumerate(names)]
    (folder / "class.csv").write_text("\n".join(["id,name", *rows]))
    return folder / "class.csv"


class Exam:
    def __init__(self, folder, *options):
        run("make", folder, "--seed", 5, "--format", "answer-sheet", *options)
        self.folder, self.random = folder, np.random.default_rng(1)
        self.keys = {
            sheet["sheet"]: {
                part["id"]: part["shown"].split()[0].replace("−", "-")
                for problem in sheet["problems"]
                for part in problem["parts"]
            }
            for sheet in read_key(folder)
        }
        self.pages = list(paper.blank_pages(folder))

    def page(self, number=0, **hand):
        entry, printed = self.pages[number]
        writer = paper.Writer(printed(), self.random, **{"ink": 0.85, "shape": "fill", **hand})
        writer.height, writer.gap = 17, 0.2
        return Page(entry, writer, self.keys[entry["sheet"]])

    def save(self, name, data):
        path = self.folder.parent / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data.png() if isinstance(data, Page) else data)
        return path

    def grade(self, *arguments):
        return run_json("grade", self.folder, *arguments)

    def to_review(self):
        """The review page's crops by part, each as its id, place, reading and doubt."""
        page = (self.folder / "results" / "review.html").read_text(encoding="utf-8")
        data = json.loads(page.partition('id="data">')[2].partition("</script>")[0])
        return data, {group["part"]: group["crops"] for group in data["groups"]}

    def review(self, readings):
        data = self.to_review()[0]
        file = {data["mark"]: 1, "drill": data["drill"], "readings": readings}
        return self.save("review.json", json.dumps(file).encode())


class Page:
    def __init__(self, entry, writer, key):
        self.entry, self.writer, self.sheet = entry, writer, entry["sheet"]
        self.key = {field["part"]: key[field["part"]] for field in entry["fields"]}

    def box(self, part, choice=None):
        fields = self.entry["fields"]
        return next(f["box"] for f in fields if (f["part"], f["choice"]) == (part, choice))

    def answer(self, answers=None):
        """The key, but for these answers. An empty one is left blank."""
        answers = self.key | (answers or {})
        for field in self.entry["fields"]:
            if field["choice"] == answers[field["part"]]:
                self.writer.mark(field["box"])
            elif field["choice"] is None and answers[field["part"]]:
                self.writer.write(answers[field["part"]], field["box"])
        return self

    @property
    def numbers(self):
        return [field["part"] for field in self.entry["fields"] if field["choice"] is None]

    def wrong(self, part):
        return "B" if self.key[part] == "A" else "A"

    def sign(self, student_id):
        for digit, bubbles in zip(student_id, self.entry["id_grid"], strict=False):
            self.writer.mark(bubbles[int(digit)])
        return self

    def png(self):
        return paper.encoded(self.writer.page, compress_level=1)


def parts(sheet, field="verdict"):
    return {part["id"]: part[field] for part in sheet["parts"]}


def said(graded):
    return "\n".join(graded["attention"])
