"""The kinds of data, as settings name them and as placeholders and messages call them."""

from typing import Literal, NamedTuple

Style = Literal["outward", "full"]


class Kind(NamedTuple):
    placeholder: str
    one: str
    many: str


KINDS = {
    "postcode": Kind("postcode", "postcode", "postcodes"),
    "name": Kind("name", "name", "names"),
    "street": Kind("address", "street address", "street addresses"),
    "email": Kind("email", "e-mail address", "e-mail addresses"),
    "phone": Kind("phone", "phone number", "phone numbers"),
    "birth-date": Kind("date of birth", "date of birth", "dates of birth"),
    "ni-number": Kind("NI number", "NI number", "NI numbers"),
    "nhs-number": Kind("NHS number", "NHS number", "NHS numbers"),
    "card": Kind("card", "card number", "card numbers"),
    "iban": Kind("IBAN", "IBAN", "IBANs"),
    "sort-code": Kind("sort code", "sort code", "sort codes"),
    "account-number": Kind("account number", "account number", "account numbers"),
}
