//! Where a reflection keeps the problem, one half of the board may be taken to hold no more than its
//! share of the pieces. So may a half of that half.
//!
//! A plain tree multiplies the cases of far-apart regions, since each may waste all that the whole
//! can spare. With a share to keep to, most cases end within the first small part.

use crate::lp::UNIT;
use crate::model::{Embedding, Group, Indexed};

/// The weight of a piece before any balance. Each can double it.
pub(super) const WEIGHT: u32 = UNIT >> MOST_BALANCES;
const MOST_BALANCES: usize = 2;
/// The reflections that are tried for each.
const TRIED: usize = 12;
/// The clearness of a cut is the mean distance of its blurred sides from 0. One that is not clear
/// after one blur is of no use, and a clear one is blurred until it is soft.
const LEAST_CLEARNESS: f32 = 0.6;
const SOFT_CLEARNESS: f32 = 0.78;
/// The side of a vertex that is far from the cut.
const FAR: i64 = 1 << 12;

/// Weights under which some image of any placement weighs no more than under the last balance's.
pub(in crate::optimise) struct Balance {
    /// The board's number for the reflection.
    pub symmetry: usize,
    pub weights: Vec<u32>,
    /// What each vertex has gained on its last weight. Its image has lost as much.
    pub tilts: Vec<i32>,
    /// For each target, whether all its guards have a weight.
    pub is_costly: Vec<bool>,
}

/// The balances, from the half inwards. `duals` are those of the linear program. There are none
/// where pieces reach too far for the halves to be nearly separate.
pub(in crate::optimise) fn balances(
    model: &Indexed,
    (group, embedding): (&Group, &dyn Embedding),
    duals: &[f32],
) -> Vec<Balance> {
    let (mut members, mut all) = (Vec::from_iter(0..group.len()), Vec::<Balance>::new());
    let usual = duals.iter().sum::<f32>() / duals.len() as f32 + 1e-3;
    let shares = Vec::from_iter(duals.iter().map(|dual| dual + usual));
    while all.len() < MOST_BALANCES {
        let before = all.last().map_or(vec![WEIGHT; model.len()], |last| last.weights.clone());
        let is_involution = |&&member: &&usize| {
            (0..).zip(&group[member]).all(|(v, &image)| group[member][image as usize] == v)
        };
        let cuts = members.iter().filter(is_involution).take(TRIED).flat_map(|&member| {
            (0..embedding.directions()).map(move |direction| {
                let rank = |v: u32| embedding.rank(direction, model.square(v)).0;
                let side = |(v, &image): (u32, &u32)| (rank(image) - rank(v)).signum() as f32;
                (member, Vec::from_iter((0..).zip(&group[member]).map(side)))
            })
        });
        let clearness = |sides: &[f32]| {
            let weighed =
                sides.iter().zip(&before).map(|(side, &weight)| side.abs() * weight as f32);
            weighed.sum::<f32>() / (WEIGHT as f32 * model.len() as f32)
        };
        let cuts = cuts.map(|cut| (clearness(&blurred(model, &shares, &cut.1)), cut));
        let clearest = cuts.reduce(|best, cut| if cut.0 > best.0 + 1e-3 { cut } else { best });
        let Some((_, (member, sides))) = clearest.filter(|cut| cut.0 > LEAST_CLEARNESS) else {
            break;
        };
        // A soft cut loses less than a sharp one, where the pieces near it serve both halves.
        let mut soft = blurred(model, &shares, &sides);
        for _ in 0..16 {
            if clearness(&soft) < SOFT_CLEARNESS {
                break;
            }
            soft = blurred(model, &shares, &soft);
        }
        let sign = |member: usize| {
            let image = || group[member].iter().map(|&image| sides[image as usize]);
            [1, -1]
                .into_iter()
                .find(|&sign| image().eq(sides.iter().map(|side| side * sign as f32)))
        };
        let signed = Vec::from_iter(members.iter().filter_map(|&m| Some((m, sign(m)?))));
        // The mean over the images, in whole numbers, has exactly the symmetries of the cut.
        let tilt = |(v, &weight): (usize, &u32)| {
            let side = |v: usize| ((1.1 * soft[v]).clamp(-1.0, 1.0) * FAR as f32) as i64;
            let images = signed.iter().map(|&(m, sign)| sign * side(group[m][v] as usize));
            let sum = side(v) + images.sum::<i64>();
            (i64::from(weight) * sum / (FAR * (signed.len() as i64 + 1))) as i32
        };
        let tilts = Vec::from_iter(before.iter().enumerate().map(tilt));
        let weights =
            before.iter().zip(&tilts).map(|(weight, &tilt)| (*weight as i32 + tilt) as u32);
        let weights = Vec::from_iter(weights);
        let is_costly = |guards: &[u32]| guards.iter().all(|&v| weights[v as usize] > 0);
        let is_costly = model.targets.iter().map(is_costly).collect();
        all.push(Balance { symmetry: group.numbers[member], weights, tilts, is_costly });
        members = signed.into_iter().filter(|&(_, sign)| sign > 0).map(|(m, _)| m).collect();
    }
    all
}

/// Each target takes the mean side of its guards, and each vertex that of its targets by their `shares`.
fn blurred(model: &Indexed, shares: &[f32], sides: &[f32]) -> Vec<f32> {
    let of_target = |guards: &[u32]| {
        guards.iter().map(|&v| sides[v as usize]).sum::<f32>() / guards.len() as f32
    };
    let of_targets = Vec::from_iter(model.targets.iter().map(of_target));
    let of_vertex = |targets: &[u32]| {
        let shares = || targets.iter().map(|&t| (shares[t as usize], of_targets[t as usize]));
        let total = shares().map(|(share, _)| share).sum::<f32>();
        shares().map(|(share, side)| share * side).sum::<f32>() / total.max(1e-6)
    };
    model.covers.iter().map(of_vertex).collect()
}

/// How many placements `pieces` stands for: it counts for its reflection too where it is the lighter.
pub(super) fn images(balances: &[Balance], pieces: &[u32]) -> u64 {
    let times = |balance: &Balance| {
        let tilt: i64 = pieces.iter().map(|&v| i64::from(balance.tilts[v as usize])).sum();
        (1 - tilt.signum()) as u64
    };
    balances.iter().map(times).product()
}
