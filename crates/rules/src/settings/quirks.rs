//! Where the mods' code differs from their manuals. Each switch is read in one place.

settings_group! {
    Quirks at quirks as "Quirks" {
        /// A check's bonus counts the skill table's modifier, about half the rating.
        skill_table "skill_table": bool = false, shipped true;
        /// The stability check adds what other piloting checks add, not Piloting / PilotingDivisor.
        stability_bonus_per_point "stability_bonus_per_point": bool = false, shipped true;
        /// Every weapon that hits an unsteady mech forces a check, even one without instability.
        stability_check_every_weapon "stability_check_every_weapon": bool = false, shipped true;
        /// A restart always rolls the shutdown table, and again as its activation ends.
        restart_rolls_shutdown "restart_rolls_shutdown": bool = false, shipped true;
        /// Heat spoils aim only above the first shutdown threshold.
        aim_needs_overheat "aim_needs_overheat": bool = false, shipped true;
        /// The AI's heat limit is the start of the last acceptable row; with none it has no limit.
        ai_heat_row_start "ai_heat_row_start": bool = false, shipped true;
        /// The size modifier rounds down instead of toward zero.
        size_rounds_down "size_rounds_down": bool = false, shipped true;
        /// Melee rounds up before and after its modifiers, in 32-bit floats.
        melee_rounds_twice "melee_rounds_twice": bool = false, shipped true;
        /// A broken hand costs a punch ArmActuatorDamageMalus, not HandActuatorDamageMalus.
        punch_hand_uses_arm_malus "punch_hand_uses_arm_malus": bool = false, shipped true;
        /// A kick from a side hits the near leg 60 times in 100.
        kick_favours_near_leg "kick_favours_near_leg": bool = false, shipped true;
        /// In melee every tagged turret has LightTonnage, and none unbalances its attacker.
        turrets_weigh_light "turrets_weigh_light": bool = false, shipped true;
        /// Only a kick or death from above can hit a prone mech.
        prone_only_stomped "prone_only_stomped": bool = false, shipped true;
        /// Either arm can punch or swing a weapon, not only the chassis' punching arm.
        any_arm_punches "any_arm_punches": bool = false, shipped true;
        /// Walk and run stay in metres instead of rounding up to movement points.
        move_unrounded "move_unrounded": bool = false, shipped true;
        /// One leg leaves MinimumMove instead of one movement point.
        legged_minimum_move "legged_minimum_move": bool = false, shipped true;
        /// A standing mech that shuts down makes a piloting check, and falls or becomes unsteady.
        shutdown_falls "shutdown_falls": bool = false;
    }
}
