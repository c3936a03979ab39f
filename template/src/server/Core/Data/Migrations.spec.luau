--!strict

return function()
	local DataService = require(script.Parent.DataService)
	local ProfileHistory = require(script.Parent.ProfileHistory)

	for _, past in ProfileHistory.versions :: { any } do
		-- The first saves are made up. If one holds what no player's could, correct it in that file.
		it(`brings the version {past.version} saves in ProfileHistory.json up to date`, function()
			expect(#past.saves).never.to.equal(0)
			for _, save in past.saves do
				expect(DataService.rehearse(past.version, save)).to.be.a("table")
			end
		end)
	end
end
