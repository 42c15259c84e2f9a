- id: foreword-check-postcodes
  name: Check for UK postcodes
  description: Fails, with the place of each, if a text file holds a full UK postcode.
  entry: foreword redact --check --
  language: python
  types: [text]
- id: foreword-check-personal-data
  name: Check for personal data
  description: Fails, with the place of each, if a text file holds a postcode or other personal data.
  entry: foreword redact --check --personal --
  language: python
  types: [text]
