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
        /// A blow can fill a steady mech's bar and fell it, as can its own missed charge or its jump onto a foe.
        one_blow_fells "one_blow_fells": bool = false, shipped true;
        /// A mech that is made unsteady keeps the instability that it had.
        unsteadying_keeps_bar "unsteadying_keeps_bar": bool = false, shipped true;
        /// Nothing lessens a blow's instability, and the attacker's comes before its move's recovery.
        melee_instability_absolute "melee_instability_absolute": bool = false, shipped true;
        /// Of a blow's hits only the first can be critical, and none of a fall's or of the attacker's own.
        only_first_cluster_crits "only_first_cluster_crits": bool = false, shipped true;
        /// Death from above on a prone mech uses the punch table, not the rear one.
        dfa_ignores_prone "dfa_ignores_prone": bool = false, shipped true;
        /// Heat's aim penalty applies to blows too.
        heat_spoils_blows "heat_spoils_blows": bool = false, shipped true;
        /// A failed restart rolls the heat checks twice, and StartupChecks adds a roll and a set of them.
        restart_repeats_checks "restart_repeats_checks": bool = false, shipped true;
        /// Heat sets off the bin with most damage, heat and instability together, times its volatile weight.
        cook_off_sums_all "cook_off_sums_all": bool = false, shipped true;
        /// A system failure is one critical hit on a part, not its destruction.
        system_failure_is_crit "system_failure_is_crit": bool = false, shipped true;
        /// A hull breach never opens the right arm or a leg.
        breach_spares_limbs "breach_spares_limbs": bool = false, shipped true;
        /// CustomAmmoCategories never applies its ExternalHeatLimit.
        heat_cap_ignored "heat_cap_ignored": bool = false, shipped true;
        /// A hit on an unsteady mech forces no piloting check. Whether the game does this is unverified.
        no_check_when_hit "no_check_when_hit": bool = false;
        /// A standing mech that shuts down makes a piloting check, and falls or becomes unsteady.
        shutdown_falls "shutdown_falls": bool = false;
    }
}
