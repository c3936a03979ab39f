//! What Roblox knows of a player's account and hardware: an adult in the United States, with no
//! headset and no gamepad.

use mlua::Value;

use super::Behaviour;
use crate::{Call, Engine, Outcome, Raise, Request};

const POLICIES: [(&str, bool); 10] = [
    ("AreAdsAllowed", true),
    ("ArePaidRandomItemsRestricted", false),
    ("IsContentSharingAllowed", true),
    ("IsEligibleToPurchaseCommerceProduct", true),
    ("IsEligibleToPurchaseSubscription", true),
    ("IsEndlessContentAutoplayAllowed", true),
    ("IsEndlessContentLoadAllowed", true),
    ("IsPaidItemTradingAllowed", true),
    ("IsPhotoToAvatarAllowed", true),
    ("IsSubjectToChinaPolicies", false),
];

pub const BEHAVIOURS: &[Behaviour] = &[
    Behaviour {
        methods: &[("GetPolicyInfoForPlayerAsync", |call, _| {
            about_player(
                call,
                Request::read("PolicyService", "GetPolicyInfoForPlayerAsync"),
                |engine| {
                    let links = ("AllowedExternalLinkReferences", engine.sequence([])?);
                    let policies = POLICIES.map(|(name, it)| (name, Value::Boolean(it)));
                    engine.record(policies.into_iter().chain([links]))
                },
            )
        })],
        ..Behaviour::of("PolicyService")
    },
    Behaviour {
        methods: &[("GetCountryRegionForPlayerAsync", |call, _| {
            let request = Request::read("LocalizationService", "GetCountryRegionForPlayerAsync");
            about_player(call, request, |engine| Ok(engine.text_value("US")))
        })],
        defaults: &[
            ("RobloxLocaleId", || "en-us".into()),
            ("SystemLocaleId", || "en-us".into()),
        ],
        ..Behaviour::of("LocalizationService")
    },
    Behaviour {
        methods: &[
            ("CanSendGameInviteAsync", |call, _| {
                let request = Request::read("SocialService", "CanSendGameInviteAsync");
                about_player(call, request, |_| Ok(Value::Boolean(true)))
            }),
            // The player closes the prompt, and invites no one.
            ("PromptGameInvite", |call, service| {
                let player = call.instance_of_class(1, "Player")?;
                call.give(call.engine.soon(move |engine| {
                    engine.fire_event(service, "GameInvitePromptClosed", || {
                        vec![
                            engine.instance_value(player),
                            engine.sequence([]).unwrap_or_default(),
                        ]
                    });
                }))
            }),
        ],
        events: &["GameInvitePromptClosed"],
        ..Behaviour::of("SocialService")
    },
    Behaviour {
        methods: &[
            ("IsMotorSupported", |call, _| call.give(false)),
            ("IsVibrationSupported", |call, _| call.give(false)),
            ("SetMotor", |call, _| {
                call.give(call.item_of(2, "VibrationMotor").map(drop)?)
            }),
        ],
        ..Behaviour::of("HapticService")
    },
    Behaviour {
        methods: &[("GetUserCFrameEnabled", |call, _| call.give(false))],
        defaults: &[("VREnabled", || false.into())],
        ..Behaviour::of("VRService")
    },
];

fn about_player(
    call: Call,
    request: Request,
    answer: fn(&Engine) -> Result<Value, Raise>,
) -> Outcome {
    let user = call.engine.user_of(call.instance_of_class(1, "Player")?);
    call.ask(request.about("", user), move |engine| {
        Ok(vec![answer(engine)?])
    })
}
