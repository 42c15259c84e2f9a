- id: foreword-check-postcodes
  name: Check for UK postcodes
  description: Fails, with the place of each, if a text file holds a full UK postcode.
  entry: foreword redact --check --
  language: python
  types: [text]
