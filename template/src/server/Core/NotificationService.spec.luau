--!strict
local ReplicatedStorage = game:GetService("ReplicatedStorage")

local NotificationService = require(script.Parent.NotificationService)
local Testing = require(ReplicatedStorage.Conductor.Testing)

return function()
	local ada: Testing.Client

	beforeAll(function(context: Testing.Context)
		context.world.start()
		ada = context.world.join()
		task.wait(2)
	end)

	it("shows three toasts at a time, in order, and drops a repeat that would wait", function()
		for _, text in { "A", "B", "C", "D", "D", "D", "E" } do
			NotificationService.notifyAll(text)
		end
		for _, wanted in { "ABC", "DE", "" } do
			task.wait(1)
			local shown = ""
			for _, text in ada.texts() do
				shown ..= string.match(text, "^%u$") or ""
			end
			expect(shown).to.equal(wanted)
			task.wait(3)
		end
	end)

	it("shortens long text between characters, and leaves tags as text", function()
		NotificationService.notify(ada.player, "<b>!</b>" .. string.rep("é", 200), "Error")
		task.wait(1)
		expect(ada.find("<b>!</b>" .. string.rep("é", 94) .. "…")).to.be.ok()
	end)
end
