--!strict

return function()
	local DataService = require(script.Parent.DataService)
	local ProfileHistory = require(script.Parent.ProfileHistory)

	for _, past in ProfileHistory.versions :: { any } do
		it(`turns each save of version {past.version} into a profile of today`, function()
			expect(#past.saves).never.to.equal(0)
			for _, save in past.saves do
				expect(DataService.rehearse(past.version, save)).to.be.a("table")
			end
		end)
	end
end
