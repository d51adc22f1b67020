"""Votes: an election appoints its winner, and any other vote advises the gamemaster."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from commands.engine.clerk import Clerk
from commands.engine.command import Act, Command, Decision, Draft, NothingToDoError, Parties
from commands.engine.lines import filled_in, words_of
from commands.engine.menu import command_paths, command_type
from commands.universe.common.presence import must_be_alive, must_be_playing
from commands.universe.entities.executives import may_run
from ledger.base.errors import Breach, NotUnderstoodError
from ledger.base.forms import Access, Role, argument, form, option
from ledger.base.limits import MAX_CHOICES, MAX_QUESTION_LENGTH
from ledger.base.wording import listed
from ledger.general.people import PLAYERS
from ledger.log.postings import GAMEMASTER, Id
from ledger.state.lookup import HOLDERS
from ledger.state.names import name_key, name_of
from ledger.state.records import State
from ledger.universe.entities import ExecutiveAppointed
from ledger.universe.government import (
    NO,
    YES,
    BallotCast,
    Motion,
    MotionEnacted,
    Vote,
    VoteClosed,
    VoteOpened,
    carried_motion,
    latest_vote,
    open_vote,
)


@form("vote open", example='vote open "Who is mayor?" Zed Bo --elect Town', access=Access.ATTESTED)
class OpenVote(Command):
    """Put a question to the players. It closes at settlement, if not before."""

    says = (
        "[we] (HOLD | START | OPEN | CALL) an election (for | in) <elect> between <choices:holder> "
        "<question=Who should be in charge?>",
    )

    question: str = argument("What is asked.")
    choices: Sequence[str] = argument(
        "The answers, or the candidates. Default: yes and no.", default=(), metavar="CHOICE"
    )
    elect: str | None = option(
        "The winner will run this entity.", default=None, metavar="ENTITY", suggests=("entity",)
    )
    motion: str | None = option(
        "A tax, a rule or an invention, for `vote enact` to record after a yes.",
        default=None,
        metavar="COMMAND",
        role=Role.GAMEMASTER,
    )

    @classmethod
    def on(cls, motion: Act, clerk: Clerk) -> Self:
        """Give the vote that asks whether to do something."""
        _read_motion(motion.line())
        return cls(f"{motion.offer(clerk.state, clerk)[0]} Shall we?", motion=motion.line())

    def parties(self, state: State, clerk: Clerk) -> Parties:
        return Parties([*state[PLAYERS]], [GAMEMASTER], is_anyones=True)

    def offer(self, state: State, clerk: Clerk) -> Sequence[str]:
        office, choices = self._ballot_paper(clerk)
        return (
            f"Hold a vote: {self._question}",
            f"The choices are {listed(_in_words(state, office, choices))}.",
            *([f"The winner will run {name_of(state, office)}."] if office else []),
            *_motion_dropped(state),
        )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        (office, choices), draft = self._ballot_paper(clerk), Draft(state)
        motion, breaches = self._motion(state, clerk), [*must_be_playing(state)]
        if earlier := open_vote(state):
            _close(draft, earlier)
            breaches.append(
                Breach(
                    "vote-open",
                    f"Another vote is open: {earlier.question}",
                    "Votes, one is open at a time.",
                    "Wait until it has closed",
                    how="Use `vote close` first",
                )
            )
        if office:
            breaches += [*must_be_alive(state, office), *may_run(state, office, choices)]
        vote = clerk.number("vote", "V")
        draft.add(vote, VoteOpened(vote.id, self._question, choices, office, motion))
        return Decision(
            f"A vote is open ({vote.name}): {self._question} "
            f"Choose {listed(_in_words(state, office, choices), 'or')}"
            + (f" to run {name_of(state, office)}." if office else ".")
            + (
                f" Yes means: {what}"
                if motion and (what := motion.terms[0]) not in self._question
                else ""
            ),
            draft.events,
            breaches,
            _motion_dropped(state),
            lambda _: motion.terms[1:] if motion else (),
        )

    @property
    def _question(self) -> str:
        return " ".join(self.question.split())

    def _ballot_paper(self, clerk: Clerk) -> tuple[Id | None, tuple[str, ...]]:
        choices = tuple(" ".join(it.split()) for it in self.choices)
        for text in (self._question, *choices):
            if not 0 < len(text) <= MAX_QUESTION_LENGTH:
                raise NotUnderstoodError(
                    f"A question or a choice is {len(text):,} characters long.",
                    f"Give each from 1 to {MAX_QUESTION_LENGTH}.",
                )
        least = 1 if self.elect else 2
        if (choices or self.elect) and not least <= len(choices) <= MAX_CHOICES:
            raise NotUnderstoodError(
                f"This vote takes from {least} to {MAX_CHOICES} choices, not {len(choices)}.",
                "Put the question in quotes, and the choices after it.",
            )
        if self.motion is not None and choices:
            raise NotUnderstoodError("A motion is answered yes or no.", "Leave out the choices.")
        office = None if self.elect is None else clerk.find(self.elect, "entity").id
        choices = tuple(clerk.find(it, *HOLDERS).id for it in choices) if office else choices
        if len({*map(name_key, choices)}) < len(choices):
            raise NotUnderstoodError("A choice is given twice.", "Give each once.")
        return office, choices or (YES, NO)

    def _motion(self, state: State, clerk: Clerk) -> Motion | None:
        if self.motion is None:
            return None
        command, step = _read_motion(self.motion), clerk.for_step("motion", state)
        command.decide(state, step)  # What makes no sense is refused now, and not after the vote.
        terms = clerk.once("shown", lambda: [*command.offer(state, step)])
        return Motion(command.line(), dict(step.memo), tuple(terms))


def _motion_dropped(state: State) -> list[str]:
    motion = carried_motion(state)
    words = "The last vote said yes to this, which was never enacted, and a new vote drops it"
    return [f"{words}: {motion.terms[0]}"] if motion else []


def _read_motion(line: str) -> Command:
    words = words_of(line)
    name = " ".join(words[:2])
    kind = command_type(name) if name in command_paths() else None
    if not (kind and issubclass(kind, Command) and kind.is_a_motion):
        raise NotUnderstoodError(
            f'"{line[:40]}" cannot be put to the vote.',
            "Give a whole `tax set`, `rules set`, `piece allow` or `species add`.",
        )
    return filled_in(kind, words[2:])


@form("vote cast", example="vote cast Mia yes", access=Access.AGREED)
class CastVote(Command):
    """Vote. Each player who is present has one, and their last counts."""

    is_private = True  # Those who have yet to vote are watching.

    says = ("<player> VOTE [for] <choice:ballot>",)

    player: str = argument("Who votes.", suggests=("player",), role=Role.ACTOR)
    choice: str = argument("Their choice.", rest=True, offers=("ballot",))
    vote: str | None = option(
        "The vote that they saw. If another is open, nothing is recorded.",
        default=None,
        metavar="V1",
        suggests=("vote",),
    )

    def decide(self, state: State, clerk: Clerk) -> Decision:
        player, vote = clerk.find(self.player, "player"), open_vote(state)
        named = clerk.existing(clerk.once("vote", lambda: self._meant(clerk)), "That vote", "vote")
        if vote is None or vote.id != named.id:
            rule = "Votes, a ballot counts only while its vote is open."
            late = Breach("vote-closed", f"{named.name} has closed.", rule, "Wait for the next one")
            return Decision(f"{player.name} voted too late in {named.name}.", [], [late])
        shown = choices_in_words(state)
        keys = vote.choices if vote.office else tuple(map(name_key, vote.choices))
        meant = clerk.find(self.choice, *HOLDERS).id if vote.office else name_key(self.choice)
        if meant not in keys:
            raise NotUnderstoodError(
                f'"{self.choice[:40]}" is not one of the choices.', f"Choose {listed(shown, 'or')}."
            )
        return Decision(
            f"{player.name} voted for {shown[keys.index(meant)]} in {name_of(state, vote.id)}.",
            [BallotCast(vote.id, player.id, keys.index(meant))],
            [*must_be_playing(state, player.id)],
        )

    def _meant(self, clerk: Clerk) -> Id:
        vote = open_vote(clerk.state)
        if vote is None or (self.vote is not None and clerk.find(self.vote, "vote").id != vote.id):
            raise NotUnderstoodError(
                "That vote has closed." if vote else "No vote is open.",
                "Look at the question again." if vote else "Start one with `vote open`.",
            )
        return vote.id


@form("vote close", example="vote close")
class CloseVote(Command):
    """Close the vote and count it. The most votes win, and a tie decides nothing."""

    says = ("[we] (CLOSE | END | FINISH | COUNT) the (vote | votes | election | poll)",)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        draft = Draft(state)
        if (vote := open_vote(state)) is None:
            clerk.refuse_when_typed(NothingToDoError("No vote is open."))
            return Decision("No vote was open.", [])
        return Decision(
            _close(draft, vote),
            draft.events,
            [*must_be_playing(state)],
            details=_way_to_enact,
        )


@form("vote enact", example="vote enact")
class Enact(Command):
    """Record the tax, the house rule or the invention that the last vote said yes to."""

    says = ("[we] ENACT the (vote | motion | result)",)

    def decide(self, state: State, clerk: Clerk) -> Decision:
        vote, motion = latest_vote(state), carried_motion(state)
        if not (vote and motion):
            raise NotUnderstoodError(
                "No vote has said yes to a motion that waits.",
                "Use `tax set` or `rules set` by itself.",
            )
        step = clerk.for_step("motion", state)
        step.memo.update(motion.meanings)
        decision = _read_motion(motion.line).decide(state, step)
        return decision._replace(
            summary=f"As {name_of(state, vote.id)} advised: {decision.summary}",
            events=[*decision.events, MotionEnacted(vote.id)],
        )


def choices_in_words(state: State) -> list[str]:
    vote = latest_vote(state)
    return _in_words(state, vote.office, vote.choices) if vote else []


def _in_words(state: State, office: Id | None, choices: Sequence[str]) -> list[str]:
    return [name_of(state, it) if office else it for it in choices]


def tally(vote: Vote) -> list[int]:
    counts = Counter(vote.ballots.values())
    return [counts[n] for n in range(len(vote.choices))]


def close_tonight(state: State, clerk: Clerk) -> Decision:
    if (vote := open_vote(state)) is None:
        return Decision("", [])
    draft = Draft(state)
    told = _close(draft, vote)
    return Decision(
        f"{name_of(state, vote.id)} counted",
        draft.events,
        details=lambda after: [told, *_way_to_enact(after)],
    )


def _way_to_enact(state: State) -> list[str]:
    return ["To make it so, use `vote enact`."] if carried_motion(state) else []


def _close(draft: Draft, vote: Vote) -> str:
    state, counts = draft.state, tally(vote)
    names, best = _in_words(state, vote.office, vote.choices), max(counts)
    winner = vote.choices[counts.index(best)] if best and counts.count(best) == 1 else None
    name = names[counts.index(best)]
    if winner is None:
        result = "It is a tie, which decides nothing." if best else "Nobody voted."
    elif vote.office is None:
        result = f"The answer is {name}."
    elif bar := [*must_be_alive(state, vote.office), *may_run(state, vote.office, [winner])]:
        result = f"{name} won, but is not appointed. {bar[0].cause}"
    else:
        draft.add(ExecutiveAppointed(vote.office, (winner,), False, None))
        result = f"{name} won, and now runs {name_of(state, vote.office)}."
    draft.add(VoteClosed(vote.id, winner, result))
    figures = listed(f"{it} {count}" for it, count in zip(names, counts, strict=True))
    return f"{name_of(state, vote.id)} is counted: {vote.question} {figures}. {result}"
