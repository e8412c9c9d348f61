"""Extract every message, update each language's .po, and compile its .mo. This needs Babel."""

from boardside.firmware.language import LANGUAGES, SOURCE_LANGUAGE
from boardside.firmware.locale.catalogue import extracted, gaps, update

template = extracted()
for code in LANGUAGES:
    if code != SOURCE_LANGUAGE:
        missing = gaps(update(code, template), template)
        print(
            f"{code}.po: {len(template)} messages, {len(missing)} to translate or mend", *missing, sep="\n  "
        )
