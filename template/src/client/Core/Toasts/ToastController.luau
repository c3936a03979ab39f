--!strict
--- Queues toasts, and shows each for a few seconds.

local ReplicatedStorage = game:GetService("ReplicatedStorage")

local Network = require(ReplicatedStorage.Client.Network)
local Screen = require(ReplicatedStorage.Conductor.Screen)
local Theme = require(ReplicatedStorage.Client.UI.Theme)
local Toasts = require(script.Parent.Toasts)
local UIValue = require(ReplicatedStorage.Conductor.UIValue)

local SECONDS_SHOWN = 4
local MOST_SHOWN = 3
local MOST_WAITING = 20

local ToastController = {}

-- Both are oldest first.
local shown = UIValue.new({} :: { Toasts.Toast })
local waiting: { Toasts.Toast } = {}

local function showNext()
	local toast = if #shown:get() < MOST_SHOWN then table.remove(waiting, 1) else nil
	if not toast then
		return
	end
	local toasts = table.clone(shown:get())
	table.insert(toasts, toast)
	shown:set(toasts)

	task.delay(SECONDS_SHOWN, function()
		shown:set({ table.unpack(shown:get(), 2) })
		showNext()
	end)
end

--- A repeat of one that is still waiting is dropped, and so is the oldest when too many wait.
function ToastController.show(text: string, kind: Toasts.Kind?)
	local toast: Toasts.Toast = { text = text, kind = kind or "Info" }
	for _, other in waiting do
		if other.text == toast.text and other.kind == toast.kind then
			return
		end
	end
	if #waiting == MOST_WAITING then
		table.remove(waiting, 1)
	end
	table.insert(waiting, toast)
	showNext()
end

function ToastController.onInit()
	Network.Feedback.Notify.On(ToastController.show)
end

function ToastController.onStart()
	Screen.mount("Toasts", Toasts, { toasts = shown }, Theme.layer.toasts)
end

return ToastController
