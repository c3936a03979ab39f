--!nocheck
local Outline = require(script.Parent.Outline)

return function()
	local data = { Pets = { "cat", 'a "b"' }, Flags = { Seen = false }, Bag = {} }

	it("lists each value in order, by its path", function()
		expect(Outline.of(data)).to.equal('Bag = {}\nFlags.Seen = false\nPets.1 = "cat"\nPets.2 = "a \\"b\\""')
		expect(Outline.of(data, "Pets.1")).to.equal('Pets.1 = "cat"')
		expect(Outline.of(data, "Flags.Seen")).to.equal("Flags.Seen = false")
	end)

	it("has nothing for a path that leads nowhere", function()
		expect(Outline.of(data, "Pets.3")).to.equal(nil)
		expect(Outline.of(data, "Pets.1.len")).to.equal(nil)
	end)
end
