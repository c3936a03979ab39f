--!strict
--- Sends toasts to players. Nothing else fires `Feedback.Notify`.

local ServerScriptService = game:GetService("ServerScriptService")

local Network = require(ServerScriptService.Server.Network)

-- The bound in Feedback.blink.
local MOST_BYTES = 200
local ELLIPSIS = "…"

export type Kind = Network.Feedback_Kind

local NotificationService = {}

local function shorten(text: string): string
	if #text <= MOST_BYTES then
		return text
	end
	-- Where the first character that does not fit begins, so that none is cut in half.
	local cut = utf8.offset(text, 0, MOST_BYTES - #ELLIPSIS + 1) :: number
	return string.sub(text, 1, cut - 1) .. ELLIPSIS
end

--- Long text is shortened. Text that another player wrote must go through TextService's filter first.
function NotificationService.notify(player: Player, text: string, kind: Kind?)
	Network.Feedback.Notify.Fire(player, shorten(text), kind or "Info")
end

--- As `notify`, for everyone in this server.
function NotificationService.notifyAll(text: string, kind: Kind?)
	Network.Feedback.Notify.FireAll(shorten(text), kind or "Info")
end

function NotificationService.onInit() end

function NotificationService.onStart() end

return NotificationService
