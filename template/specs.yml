# What `conductor test` gives each spec, for selene in the editor.
globals:
  afterAll:
    any: true
  afterEach:
    any: true
  beforeAll:
    any: true
  beforeEach:
    any: true
  describe:
    any: true
  expect:
    any: true
  fail:
    any: true
  it:
    any: true
