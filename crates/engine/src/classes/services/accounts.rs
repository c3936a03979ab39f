//! What Roblox knows of a player's account and hardware: an adult in the United States, with no
//! headset and no gamepad.

use mlua::Value;

use super::{Behaviour, arguments::integer_in};
use crate::{Call, Engine, Outcome, Raise, Reply, Request};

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
        methods: &[("GetUserInfosByUserIdsAsync", |call, _| user_infos(call))],
        ..Behaviour::of("UserService")
    },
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
                call.engine.soon(move |engine| {
                    engine.fire_event(service, "GameInvitePromptClosed", || {
                        vec![
                            engine.instance_value(player),
                            engine.sequence([]).unwrap_or_default(),
                        ]
                    });
                });
                call.give(())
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

/// An id with no account is left out, and only those who have played here have one.
fn user_infos(call: Call) -> Outcome {
    let ids = call.array(1)?;
    call.ask(
        Request::read("UserService", "GetUserInfosByUserIdsAsync"),
        move |engine| {
            let users = ids
                .iter()
                .filter_map(|it| engine.universe().visitor(integer_in(it)?));
            let infos = users.map(|user| {
                engine.record([
                    ("DisplayName", engine.text_value(&user.display_name)),
                    ("HasVerifiedBadge", Value::Boolean(false)),
                    ("Id", Value::Number(user.user_id as f64)),
                    ("Username", engine.text_value(&user.name)),
                ])
            });
            Ok(vec![engine.sequence(infos.collect::<Reply>()?)?])
        },
    )
}
