//! What players ask for, and what comes of it.

use serde::{Deserialize, Serialize};

use crate::{
    grid::HexCoord,
    rules::{NoPath, NoShot, Occupied, RuleError, Team, UnitId},
};

/// Something that the team whose turn it is may ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum BattleCommand {
    /// Walks the cheapest path to a cell. It stops early when an enemy comes into sight or turns
    /// out to be in the way, and the points not spent are kept.
    Move {
        /// Who moves.
        unit: UnitId,
        /// Where to.
        to: HexCoord,
    },
    /// Attacks an enemy that the team can see. That ends the unit's turn.
    Attack {
        /// Who attacks.
        unit: UnitId,
        /// Whom.
        target: UnitId,
    },
    /// Passes play to the next team.
    EndTurn,
}

/// Something that happened. [`TeamView::notices`](super::TeamView::notices) tells who may know.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum BattleEvent {
    /// A unit took one step.
    Stepped {
        /// Who moved.
        unit: UnitId,
        /// The cell it left.
        from: HexCoord,
        /// The cell it entered.
        to: HexCoord,
    },
    /// A moving unit brought an enemy into sight, or walked into one.
    Spotted {
        /// Who moved.
        unit: UnitId,
        /// Whom it found.
        enemy: UnitId,
    },
    /// A move ended short of its goal.
    Halted {
        /// Who moved.
        unit: UnitId,
    },
    /// A unit attacked.
    Attacked {
        /// Who attacked.
        unit: UnitId,
        /// Whom.
        target: UnitId,
        /// The health taken; `None` for a miss.
        damage: Option<u32>,
    },
    /// A unit lost the last of its health.
    Destroyed {
        /// Which one.
        unit: UnitId,
    },
    /// A team's turn began.
    TurnBegan {
        /// Whose.
        team: Team,
        /// The round, counted from 1.
        round: u32,
    },
    /// The battle is over.
    Ended(Outcome),
}

/// How a battle ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// Only this team has units left.
    Victory(Team),
    /// The last round ended, and this team has the most health left.
    OnPoints(Team),
    /// No team is ahead.
    Draw,
}

impl Outcome {
    /// The team that won, either way.
    pub const fn winner(self) -> Option<Team> {
        match self {
            Self::Victory(team) | Self::OnPoints(team) => Some(team),
            Self::Draw => None,
        }
    }
}

/// Why a command or a new unit was refused. No reason for a command depends on a hidden unit.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum CommandError {
    /// The battle has an outcome.
    #[error("the battle is over")]
    Over,
    /// The unit is hidden, destroyed or unknown.
    #[error("no such unit is in sight")]
    NoSuchUnit,
    /// The unit belongs to another team, or another team is to play.
    #[error("it is not this unit's turn")]
    NotItsTurn,
    /// The unit has attacked already.
    #[error("this unit has already attacked this turn")]
    AlreadyAttacked,
    /// The target is on the attacker's team.
    #[error("a unit cannot attack its own team")]
    OwnTeam,
    /// The cell is beyond the unit's movement points.
    #[error("the move costs {cost}, and the unit has {left} left")]
    TooFar {
        /// The cheapest path's cost.
        cost: u32,
        /// The unit's movement points.
        left: u32,
    },
    /// A unit is on the cell.
    #[error(transparent)]
    Occupied(#[from] Occupied),
    /// There is no way to the cell.
    #[error(transparent)]
    NoPath(#[from] NoPath),
    /// There is no shot at the target.
    #[error(transparent)]
    NoShot(#[from] NoShot),
    /// A cell is off the map, or a sight range is past the limit.
    #[error(transparent)]
    Rule(#[from] RuleError),
}
