//! The products of a head's first layer and of the policy in WebAssembly's vectors, which the compiler does not find.

use std::arch::wasm32::*;

use bytemuck::{cast, cast_ref};

use super::{FIRST, POLICY_WIDTH, Row, UNIT_MAX, View, WIDTH};

const GROUPS: usize = WIDTH / 2;
/// The vectors of pairs whose groups fill a `u64` of bits.
const VECTORS_A_MASK: usize = 16;

/// Most pairs are zero, so only the groups of two that are not are multiplied.
///
/// For each group of two pairs, the two weights of every unit, widened: there is no dot product of bytes.
pub(super) struct Layer(Box<[[v128; FIRST / 4]; GROUPS]>);

impl Layer {
    pub fn new(rows: &[Row; FIRST]) -> Self {
        let group = |group: usize| cast(rows.each_ref().map(|row| row.0.as_chunks::<2>().0[group].map(i16::from)));
        Self(Box::new(std::array::from_fn(group)))
    }

    #[inline(never)]
    pub fn sums(&self, views: [&View; 2]) -> [i32; FIRST] {
        let (zero, most) = (i16x8_splat(0), i16x8_splat(UNIT_MAX));
        let clip = |units: v128| i16x8_min(i16x8_max(units, zero), most);
        let (mut sums, mut pairs) = ([zero; FIRST / 4], [zero; VECTORS_A_MASK]);
        for (part, weights) in self.0.as_chunks::<{ 4 * VECTORS_A_MASK }>().0.iter().enumerate() {
            let units: &[v128; WIDTH / 8] = cast_ref(views[part / 2]);
            let mut active = 0u64;
            for (index, pairs) in pairs.iter_mut().enumerate() {
                let left = part % 2 * VECTORS_A_MASK + index;
                let product = i16x8_mul(clip(units[left]), clip(units[WIDTH / 16 + left]));
                *pairs = u16x8_shr(i16x8_add(product, i16x8_splat(64)), 7);
                active |= u64::from(i32x4_bitmask(i32x4_gt(*pairs, zero))) << (4 * index);
            }
            let groups: &[i32; 4 * VECTORS_A_MASK] = cast_ref(&pairs);
            while active != 0 {
                let group = active.trailing_zeros() as usize;
                active &= active - 1;
                let two = i32x4_splat(groups[group]);
                for (sum, &weights) in sums.iter_mut().zip(&weights[group]) {
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(two, weights));
                }
            }
        }
        cast(sums)
    }
}

#[inline(always)]
pub(super) fn dot(weights: [i16; POLICY_WIDTH], units: [i16; POLICY_WIDTH]) -> i32 {
    let [weights, units]: [[v128; POLICY_WIDTH / 8]; 2] = cast([weights, units]);
    let products = weights.into_iter().zip(units).map(|(weights, units)| i32x4_dot_i16x8(weights, units));
    cast::<_, [i32; 4]>(products.fold(i32x4_splat(0), |sums, products| i32x4_add(sums, products))).iter().sum()
}
