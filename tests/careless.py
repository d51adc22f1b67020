"""A gamemaster who gets a campaign wrong in every way, and then corrects it."""

import re

from tests.improviser import NUMBERED, SET_UP, attempt, number_in

ANYWAY = ' --anyway "a mistake"'
CORRECTIONS = ("undo", "void", "fix", "day split")
_NUMBERED = r"\bL\d+\b|(?<=dispute rule )D\d+|(?:(?<=auction )|(?<=close )|(?<=contract end )|(?<=claim ))[AC]\d+"
# What is mistyped, what it becomes, and the field that `fix --set` puts right, if there is one.
TYPOS = (
    (r"^(?:pay \S+|convert|lend \S+) \S+ (?P<it>[\d.]+)(?= -|$)", r"1\g<it>", "amount"),
    (
        r"^(?:entity dividend \S+ |entity shares \S+ \S+=|divide \S+ |lend \S+ \S+ )(?P<it>\d)",
        r"1\g<it>",
        None,
    ),
    (r"^(?:contract add|deposit|withdraw) \S+ \S+ (?P<it>[\d.]+)", r"1\g<it>", "amount"),
    (r"^bid \S+ (?P<it>[\d.]+)", r"1\g<it>", "amount"),
    (r"^sell .* --price (?P<it>\d+)", r"1\g<it>", "price"),
    (r"^entity bank .* (?P<it>\d+)", r"1\g<it>", "rate"),
    (r"^tax set \S+ \S+ (?P<it>[\d.]+)", "50", "rate"),
    (r"^convert \S+ (?P<it>all)", "7", "amount"),
    (r"^attack .* --weapon (?P<it>\S+)", "laser", "weapon"),
    (r"^(?:mine|adjust) .*?[ -](?P<it>\d)", r"1\g<it>", None),
    (r"^player age \S+ (?P<it>\d+)", "30", "age"),
)


class CarelessGamemaster:
    """Forgets lines, mistypes them and types them twice, then puts it all right, not always at once."""

    def __init__(self, record, chance, lines):
        self.record, self.chance, self.lines = record, chance, lines
        self.entry = {}  # By line, for those recorded.
        self.typos, self.twice = {}, {}
        self.used = set()  # Each kind of correction that was recorded.
        self.unsettled = None  # The line of a `settle` that was forgotten, until its day is split.
        self.numbers = {}  # The number that each loan or the like should have had, and the one it got.
        self.number_of = {
            n: f"{sort[0].upper()}{count}"
            for sort, words in NUMBERED.items()
            for count, n in enumerate((n for n, it in enumerate(lines) if re.match(words, it)), 1)
        }

    def play(self):
        for n, line in enumerate(self.lines):
            slip = self.chance.random() if n >= len(SET_UP) else 1
            if line == "settle":
                self.split()
                opens_next = self.lines[n + 1].startswith("day open")  # Not so as a season starts.
                if opens_next and (slip < 0.3 or "day split" not in self.used):
                    self.unsettled = n
                else:
                    self.enter(n, line)
            elif self.unsettled and line.startswith(("day open", "rest")):
                continue  # A rest would go back to the opening of the wrong day.
            elif line.startswith("day open") and slip < 0.5:
                self.typos[n] = line
                self.enter(n, "day open" if "--absent" in line else "day open --absent Mia")
            elif line.startswith("convert") and slip < 0.7:
                self.mistype(n, line)
            elif line.startswith("day open") or slip > 0.25:
                self.enter(n, line)
            elif slip > 0.15:
                self.mistype(n, line)
            elif (
                slip < 0.07
                and re.match("mine|pay|convert|attack|swim|rules", line)
                and self.enter(n, line)
            ):
                self.twice[n] = self.type(line)
        self.split()

    def mistype(self, n, line):
        for pattern, wrong, field in TYPOS:
            if found := re.match(pattern, line):
                is_first = not any(it.startswith("--set") for it in self.typos.values())
                is_set = field and (is_first or self.chance.random() < 0.7)
                self.typos[n] = f"--set {field}={found['it']}" if is_set else line
                start, end = found.span("it")
                return self.enter(n, line[:start] + found.expand(wrong) + line[end:])
        return self.enter(n, line)

    def split(self):
        """Mend a forgotten `settle`, which can be done only on the newest day."""
        n, self.unsettled = self.unsettled, None
        if n is None:
            return
        if first := self.following(n):
            opened = self.type(f"day split {first}").entry
            self.entry |= {n: opened - 1, n + 1: opened}
            self.typos[n + 1] = self.lines[n + 1]  # Others may have been absent.
        else:
            self.enter(n, "settle")
            self.enter(n + 1, self.lines[n + 1])

    def following(self, n):
        return next((entry for later, entry in sorted(self.entry.items()) if later > n), None)

    def correct(self):
        """Put each line right in order of play, pausing before each."""
        for n, line in enumerate(self.lines):
            if n not in self.entry:
                yield
                late = f"{line} --before {self.following(n)}" if self.following(n) else line
                if self.chance.random() < 0.3:
                    assert self.type(late), late
                    assert self.type("undo"), late
                assert self.enter(n, late), late
            elif n in self.typos:
                yield
                self.waver(self.type(f"fix {self.entry[n]} {self.typos[n]}").entry)
            if self.twice.get(n):
                yield
                self.waver(self.type(f"void {self.twice[n].entry}").entry)

    def waver(self, correction):
        if self.chance.random() < 0.5:
            assert self.type(f"void {self.type(f'void {correction}').entry}")

    def enter(self, n, line):
        if receipt := self.type(line):
            self.entry[n] = receipt.entry
            if n in self.number_of:
                self.numbers[self.number_of[n]] = number_in(receipt)
        return receipt

    def type(self, line):
        line = re.sub(_NUMBERED, lambda it: self.numbers.get(it[0], f"{it[0][0]}999"), line)
        if receipt := attempt(self.record, line + ANYWAY):
            self.used.update(re.findall(rf"^(?:{'|'.join(CORRECTIONS)})|--set|--before", line))
        return receipt
