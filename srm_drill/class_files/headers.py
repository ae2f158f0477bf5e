"""Which column says who a row is about."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from srm_drill.core.errors import DrillError, suggestion

NAMED_ROLES = ("id", "name", "first-name", "last-name", "email", "sheet", "section")
# The last columns of the gradebook that `grade` writes.
GRADEBOOK_SUMMARY = ("Total", "Possible", "Percent", "Flags")
# It follows them in a class of several sections.
GRADEBOOK_SECTION = "Section"

# Best first within a role. "student" is a name in Canvas and an id in answers.xlsx.
_HEADERS = {
    "sheet": "sheet code, sheet, worksheet code, worksheet, sheet id, code",
    "id": "student id, student number, student id number, student no, student nr, student num, "
    "sis user id, sis id, id number, orgdefinedid, university id, campus id, emplid, sid, uin, "
    "matriculation number, registration number, roll number, roll no, candidate number, "
    "matrikelnummer, id nummer, numero d'identification, numero etudiant, numero de id, "
    "matricula, matricule, studentnummer, opiskelijanumero, numer albumu, ogrenci no, "
    "学号, 學號, 学籍番号, 학번, student sis id, external id, custom id, id, zipgrade id",
    "login": "sis login id, username, login id, login, netid, user id, anmeldename, "
    "benutzername, nom d'utilisateur, nombre de usuario, participant id, upn",
    "email": "email address, email, student email, school email, university email, mail, "
    "email adresse, adresse de courriel, adresse email, courriel, direccion de correo, "
    "direccion de correo electronico, correo electronico, correo, emails, "
    "email addresses, sahkoposti, "
    "sahkopostiosoite, emailadres, epost, epostadress, indirizzo email, endereco de email",
    "name": "name, full name, student name, first and last name, sortable name, display name, "
    "names, students, nom complet, nombre completo, naam, nimi, namn, navn, фио, 姓名, 氏名, 성명",
    "first-name": "first name, given name, given names, forename, first, vorname, prenom, nombre, "
    "etunimi, voornaam, fornamn, fornavn, nome, imie, jmeno, имя",
    "last-name": "last name, surname, family name, last, nachname, nom de famille, nom, "
    "apellidos, apellido, sukunimi, achternaam, efternamn, efternavn, etternavn, cognome, "
    "sobrenome, nazwisko, prijmeni, фамилия",
    "student": "student",
    "time": "completion time, timestamp, submitted, submitted at, submission time, saved, date, "
    "time, fertigstellungszeit, zeitstempel, heure de fin, horodateur, hora de finalizacion, "
    "marca temporal, attempt end, completed, completed on, beendet, termine, finalizado",
    "role": "role, roles, rolle, rol, user role, course role",
    "permission": "permission, permission level",
    "status": "status, enrollment status, enrolment status, enrollment state, enrollment, "
    "registration status, reg status, student status, statut, estado",
    "section": "section, sections, section name, section names, class section, section number, "
    "course section, section code, section id, section membership, lab section, "
    "discussion section, child course id, child course, child course name, "
    "group, groups, group name, lab group, tutorial group, gruppe, gruppen, groupe, groupes, "
    "grupo, grupos, seccion, recitation",
    "other": "class, state, attempt, "
    "score, total score, total, total points, "
    "quiz feedback, start time, startzeit, heure de debut, hora de inicio, last modified time, "
    "grade posted time, notes, note, comment, comments, institution, department, suspended",
}
_IDENTITY = {*NAMED_ROLES, "login", "student"} - {"section"}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufeff\ufffe\uffff]")
_QUESTION_WORDS = re.compile(
    r"^\s*number field order:"  # WeBWorK's class list
    r"|^\s*(?:please )?(?:(?:what is|what's|enter|type|write) )?(?:your|the) |\([^()]*\)",
    re.IGNORECASE,
)


def words(text: str) -> list[str]:
    """The words, without case, punctuation or Latin accents."""
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", text.casefold()))
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split()


def one_line(text: str) -> str:
    """With single spaces, and without the control characters that XML and terminals mishandle."""
    return " ".join(_CONTROL.sub(" ", text).split())


def folded(text: str) -> str:
    return "".join(words(text[:300]))


_KNOWN = {
    folded(name): (role, rank)
    for role, names in _HEADERS.items()
    for rank, name in enumerate(names.split(", "))
}


def known_role(header: str) -> tuple[str, int] | None:
    """The role that a header usually has, and its rank among that role's headers."""
    if len(header) > 120:
        return None
    if numbered := re.match(r"\s*\d+[.)] +(\D.*)", header):
        # "1. Sheet code" is a form's own numbering, but "1. Score" is the answer to problem 1.
        known = known_role(numbered[1])
        return known if known and known[0] in _IDENTITY else None
    key = folded(_QUESTION_WORDS.sub("", header.replace("#", " number")))
    # Microsoft Forms numbers a question that repeats one of its own columns: "Email2".
    return _KNOWN.get(key) or _KNOWN.get(re.sub(r"^(email|name)[12]$|^number", r"\1", key))


class Columns:
    """The columns of a header row by role, best first.

    `named` is the user's own mapping. `lms` says that the table is known to be a download, which
    the headers Student, ID and Section do not show, as a person may well type the same.
    """

    def __init__(
        self, header: Sequence[str], named: Mapping[str, str] | None = None, lms: bool = False
    ) -> None:
        self.keys = [folded(cell) for cell in header]
        self.not_found = {}
        chosen = {}
        for role, name in (named or {}).items():
            if folded(name) in self.keys:
                chosen[role] = [self.keys.index(folded(name))]
            else:
                self.not_found[role] = name
        found = sorted(
            (*known, index)
            for index, cell in enumerate(header)
            if [index] not in chosen.values() and (known := known_role(cell))
        )
        self._by_role: dict[str, list[int]] = {}
        for role, _, index in found:
            self._by_role.setdefault(role, []).append(index)
        self.recognized = {index for *_, index in found} | {i for (i,) in chosen.values()}
        self.is_canvas = self._find_canvas_id(lms)
        # Beside a German or Dutch first name, "name" is the family name.
        only_first = self["first-name"] and not self["last-name"]
        if only_first and self["name"] and {"vorname", "voornaam"} & {*self.keys}:
            self._by_role["last-name"] = self._by_role.pop("name")
        if "name" in chosen and not chosen.keys() & {"first-name", "last-name"}:
            chosen |= {"first-name": [], "last-name": []}
        elif "name" not in chosen and chosen.keys() & {"first-name", "last-name"}:
            chosen["name"] = []
        self._by_role |= chosen

    def __getitem__(self, role: str) -> list[int]:
        return self._by_role.get(role, [])

    def identity(self) -> set[int]:
        return {index for role in _IDENTITY for index in self[role]}

    def ignore(self, index: int) -> None:
        self._by_role = {
            role: [other for other in indexes if other != index]
            for role, indexes in self._by_role.items()
        }

    def first(self, role: str, cells: Sequence[str]) -> str:
        """The best filled cell of a role."""
        return next(iter(self.values(role, cells)), "")

    def values(self, role: str, cells: Sequence[str]) -> list[str]:
        found = (one_line(cells[index]) for index in self[role] if index < len(cells))
        return [value for value in found if value]

    def name(self, cells: Sequence[str]) -> str:
        given, family = self.first("first-name", cells), self.first("last-name", cells)
        if given and family:
            return f"{given} {family}"
        return self.first("name", cells) or given or family

    def _find_canvas_id(self, lms: bool) -> bool:
        """Canvas's ID column is its own number, which may equal another student's school id."""
        keys = set(self.keys)
        sis = keys & {"sisuserid", "sisloginid", "sisid", "ncorrect", "studentsisid"}
        own = "studentid" if "studentsisid" in keys else "id"
        if own not in keys or not (sis or (lms and "section" in keys)):
            return False
        self.ignore(self.keys.index(own))
        self._by_role["lms-id"] = [self.keys.index(own)]
        self._by_role["name"] = self["name"] + self._by_role.pop("student", [])
        return True


def is_points_row(cells: Sequence[str]) -> bool:
    """The row under a Canvas header that gives each assignment's maximum."""
    return any(folded(cell) == "pointspossible" for cell in cells)


def check_roles(named: Mapping[str, str] | None) -> None:
    for role in named or {}:
        if role not in NAMED_ROLES:
            raise DrillError(f"--column has no role {role}.{suggestion(role, NAMED_ROLES)}")


def missing_columns(name: str, header: Sequence[str], columns: Columns) -> str:
    """A message about a column that the user named and the table lacks, or nothing."""
    for role, wanted in columns.not_found.items():
        headers = [cell.strip()[:60] for cell in header[:40] if cell.strip()]
        return f'{name} has no column "{wanted}" for --column {role}.{suggestion(wanted, headers)}'
    return ""
