"""An API whose checks are those of pydantic-extra-types and pycountry.

pydantic's refusals name the parameter. Those from `require` do not.
"""

from typing import Annotated

import pycountry
from fastapi import FastAPI, HTTPException, Query
from pydantic_extra_types.coordinate import Latitude, Longitude
from pydantic_extra_types.country import (
    CountryAlpha2,
    CountryAlpha3,
    CountryNumericCode,
    CountryShortName,
)
from pydantic_extra_types.currency_code import Currency
from pydantic_extra_types.language_code import ISO639_3, LanguageAlpha2, LanguageName
from pydantic_extra_types.script_code import ISO_15924
from pydantic_extra_types.timezone_name import TimeZoneName

app = FastAPI()


def require(*found: object) -> None:
    if not all(found):
        raise HTTPException(400, "Bad request")


@app.get("/countries/{code}")
def country(code: CountryAlpha2) -> None: ...


@app.get("/visas")
def visas(
    nationality: Annotated[CountryAlpha3, Query(description="The country of the passport")],
    destination_country: CountryAlpha2,
) -> None: ...


@app.get("/customs")
def customs(country: CountryNumericCode) -> None: ...


@app.get("/holidays")
def holidays(country: CountryShortName, year: int | None = None) -> None: ...


@app.get("/rates")
def rates(
    base: Annotated[Currency, Query(description="Currency to convert from")],
    quote_currency: Currency,
    amount: float | None = None,
) -> None: ...


@app.get("/translations")
def translations(source_language: LanguageAlpha2, target_lang: ISO639_3, text: str) -> None: ...


@app.get("/phrasebooks")
def phrasebooks(q: Annotated[LanguageName, Query(description="Language to look up")]) -> None: ...


@app.get("/clock")
def clock(t: Annotated[TimeZoneName, Query(description="The traveller's time zone")]) -> None: ...


@app.get("/weather")
def weather(lat: Latitude, lon: Longitude, tz: TimeZoneName | None = None) -> None: ...


@app.get("/embassies")
def embassies(country: str) -> None:
    require(pycountry.countries.get(alpha_3=country))


@app.get("/prices")
def prices(country: str, currency: str, language: str | None = None) -> None:
    require(
        pycountry.countries.get(alpha_3=country),
        pycountry.currencies.get(numeric=currency),
        language is None or pycountry.languages.get(alpha_3=language),
    )


@app.get("/fonts")
def fonts(script: ISO_15924) -> None:
    """The embedded graph has no scripts, so this shows what happens without a match."""
