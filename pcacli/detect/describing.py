"""What a model keeps of a plan."""

from collections.abc import Iterable

from pcacli.detect import units
from pcacli.detect.plan import Plan
from pcacli.detect.schema import Kind, Schema, name_digest
from pcacli.detect.short_names import question_numbers


def names_of(plan: Plan, columns: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(plan.site.finder.names.full.__getitem__, columns))


def schema_of(plan: Plan) -> Schema:
    site, chosen, names = plan.site, plan.selection, plan.site.finder.names.full
    indicators, scales, wordings = names_of(plan, chosen.indicators), plan.roles.scales, site.finder.names.wordings
    items = [column for column in chosen.indicators if column in scales] if scales else []
    used = [*chosen.indicators, *chosen.labels, *(column for columns in chosen.side.values() for column in columns)]
    answers = site.premises.answers
    questions = question_numbers(names) if Kind.QUESTIONNAIRE in plan.kinds else {}
    return Schema(
        indicators,
        names_of(plan, chosen.labels),
        {option: names_of(plan, columns) for option, columns in chosen.side.items()},
        withheld=(
            *map(name_digest, site.sheet.withheld),
            *(
                name_digest(names[column])
                for column in sorted(chosen.withheld)
                if column in site.finder.inside or column in site.finder.joined
            ),
        ),
        kinds=plan.kinds,
        wordings={names[column]: wordings[column] for column in used if column in wordings} if wordings else {},
        short_names={name: questions[name] for name in indicators if name in questions},
        items=names_of(plan, items),
        scales=tuple(scales[column] for column in items),
        positions=plan.curves.positions,
        are_maturities=plan.curves.are_maturities,
        units=units.units_of(plan),
        sizes=units.sizes_of(plan),
        decimal=plan.decimal.mark.value if plan.decimal.is_shown else "",
        unit_row=units.unit_row_of(plan, indicators),
        answers={names[column]: answers[column] for column in chosen.numbers if column in answers} if answers else {},
        anchors={names[column]: ends for column in items if (ends := _anchors(plan, column))},
    )


def _anchors(plan: Plan, item: int) -> tuple[str, ...]:
    """The words for its lowest and highest answers, if it has both."""
    site = plan.site
    words = dict(enumerate(site.premises.answers.get(item, ()), 1)) or site.sheet.value_labels.get(item, {})
    ends = tuple(words.get(int(code), "") for code in plan.roles.scales[item])
    return ends if all(ends) else ()
