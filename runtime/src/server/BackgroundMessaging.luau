--!strict
--[=[
	MessagingService as ProfileStore sees it: no call yields or throws.

	ProfileStore's messages only hurry another server along, and its polling does the same job more
	slowly. So a profile must load whether or not that service answers.
]=]

local MessagingService = game:GetService("MessagingService")

export type Subscription = { Disconnect: (self: Subscription) -> () }

local BackgroundMessaging = {}

local function attempt(work: () -> ())
	task.spawn(function()
		local succeeded, cause = pcall(work :: () -> any)
		if not succeeded then
			warn(`[Conductor] MessagingService failed, so a move between servers may be slow: {cause}`)
		end
	end)
end

function BackgroundMessaging.SubscribeAsync(_: unknown, topic: string, listener: (message: any) -> ()): Subscription
	local connection: RBXScriptConnection? = nil
	local isWanted = true
	attempt(function()
		local made = MessagingService:SubscribeAsync(topic, listener)
		if isWanted then
			connection = made
		else
			made:Disconnect()
		end
	end)
	return {
		Disconnect = function()
			isWanted = false
			if connection then
				connection:Disconnect()
			end
		end,
	}
end

function BackgroundMessaging.PublishAsync(_: unknown, topic: string, message: unknown)
	attempt(function()
		MessagingService:PublishAsync(topic, message)
	end)
end

return BackgroundMessaging
