"""What the mended model makes of the rows that the selected one was asked to predict."""

from dataclasses import replace

from reportgen.analysis.claims import Claims
from reportgen.analysis.outlook import Outlook
from reportgen.errors import ConfigError, DataError
from reportgen.limits import LISTED_PREDICTIONS
from reportgen.results.predictions import MendedOutlook


def mended_outlook(outlook: Outlook) -> MendedOutlook | None:
    fitter, mended = outlook.claims.fitter, outlook.claims.mended
    binding = fitter.binding
    if mended is None or not (binding.config.predict or binding.config.holdout):
        return None
    binding = replace(
        binding,
        formulas={**binding.formulas, mended.model.name: mended.model.formula},
        config_file=replace(binding.config_file, problems=[]),
    )
    claims = Claims(mended, replace(fitter, binding=binding, data=mended.data), None, {})
    own = Outlook(claims, outlook.intake, outlook.group)
    try:
        held, new = own.holdout(None), own.forecast() if binding.config.predict else None
    except (ConfigError, DataError):  # such as a lag that the rows to predict can't supply
        return None
    return MendedOutlook(
        held_out=held.total if held else None,
        held_out_miss=held.score.miss if held and held.score else None,
        new=new.summary.total if new else None,
        predictions=new.forecast.kept[:LISTED_PREDICTIONS] if new else [],
    )
