"""The errors of the Python API."""

from pcacli.i18n import add_phrases

add_phrases(
    {
        "not-scores": (
            "Scores must be numbers, with one column for each of {names}.",
            "得分必须是数值，且 {names} 各占一列。",
        ),
        "option-not-here": ("The option “{name}” has no use here.", "选项“{name}”不能用在这里。"),
    }
)
