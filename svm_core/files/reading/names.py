"""What people call the column of labels, a column that only numbers the rows, and class +1."""

import re


def _any_of(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


# A "class" may be a passenger's and a "y" a coordinate, but nobody calls a feature "label".
LABEL = _any_of(r"(class[ _.]?)?labels?|targets?")
CLASS = _any_of(r"class(es)?|species|outcome")
SYMBOL = _any_of(r"y|t")

ID = _any_of(
    r"(.*[ _.-])?id([ _]?(#|no\.?|nr\.?|number))?|(?-i:.*[a-z]I[dD])|row[ _.]?names?|unnamed: \d+"
)
COUNTER = _any_of(  # but only if no value repeats
    r"index|idx|row|n|no\.?|nr\.?|#|point|obs|case|sample|student|patient|subject|participant"
)
CODE = _any_of(r".*(code|number|nummer|\bn[or]\.?|(?-i:[a-z]N[or])|key)")  # may be a feature too

TEST_SET = _any_of(r"(test(ing)?|val(id(ation)?)?|h[eo]ld[ _-]?out)[ _-]?(set|data)?[ _-]?\d*")

POSITIVE = ("+", "plus", "yes", "true", "positive", "pos", "y")


def names_labels(name: str) -> bool:
    return any(each.fullmatch(name) for each in (LABEL, CLASS, SYMBOL))
