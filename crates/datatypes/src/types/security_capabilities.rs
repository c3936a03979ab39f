//! `SecurityCapabilities`, as a set. Nothing here enforces a capability.

use rbx_types::SecurityCapabilities;

use crate::Enum;
use crate::binding::{Args, Builder, Datatype, Outcome};

const FAMILY: &str = "SecurityCapability";

impl Datatype for SecurityCapabilities {
    const NAME: &'static str = "SecurityCapabilities";

    fn define(set: &mut Builder<Self>) {
        set.function("new", |args| union(args).map(Self::from_bits));
        set.function_not_simulated("fromCurrent");
        set.method("Add", |this, args| {
            Ok(Self::from_bits(this.bits() | union(args)?))
        });
        set.method("Remove", |this, args| {
            Ok(Self::from_bits(this.bits() & !union(args)?))
        });
        set.method(
            "Contains",
            |this, args| Ok(union(args)? & !this.bits() == 0),
        );
        set.comparable();
        set.text(|this| {
            let items = Enum::named(FAMILY).into_iter().flat_map(Enum::items);
            let present = items.filter(|item| this.bits() & bit(item.value()) != 0);
            present
                .map(|item| item.name())
                .collect::<Vec<_>>()
                .join(" | ")
        });
    }
}

fn union(args: &mut Args) -> Outcome<u64> {
    (0..args.remaining()).try_fold(0, |bits, _| match args.take::<SecurityCapabilities>() {
        Some(set) => Ok(bits | set.bits()),
        None => Ok(bits | bit(args.item(FAMILY)?.value())),
    })
}

fn bit(value: u32) -> u64 {
    1u64.unbounded_shl(value)
}
