//! A head's first layer in AVX-512 with VNNI, which multiplies every pair sooner than it could find those that are zero.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::{FIRST, Row, UNIT_MAX, View, WIDTH};

const VECTORS: usize = WIDTH / 64;

/// Each unit's weights, in the order in which packing leaves the pairs. It exists only on a CPU that can run it.
pub(super) struct Layer(Box<[[__m512i; VECTORS]; FIRST]>);

impl Layer {
    pub fn new(rows: &[Row; FIRST]) -> Option<Self> {
        // Packing takes eight pairs from each of two vectors in turn.
        let packed = |place: usize| place / 64 * 64 + place / 8 % 2 * 32 + place / 16 % 4 * 8 + place % 8;
        let reordered = |row: &Row| cast(Row(std::array::from_fn(|place| row.0[packed(place)])));
        (is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vnni"))
            .then(|| Self(Box::new(rows.each_ref().map(reordered))))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub fn sums(&self, views: [&View; 2]) -> [i32; FIRST] {
        // SAFETY: `new` made this layer only after it had found both features.
        unsafe { sums(&self.0, views) }
    }
}

#[target_feature(enable = "avx512bw,avx512vnni")]
#[inline]
fn sums(weights: &[[__m512i; VECTORS]; FIRST], views: [&View; 2]) -> [i32; FIRST] {
    let (zero, most) = (_mm512_setzero_si512(), _mm512_set1_epi16(UNIT_MAX));
    let mut sums = [zero; FIRST];
    for (half, view) in views.into_iter().enumerate() {
        let units: &[__m512i; WIDTH / 32] = cast_ref(view);
        // A negative right unit gives a negative product, which packing turns into zero.
        let product = |index: usize| {
            let left = _mm512_min_epi16(_mm512_max_epi16(units[index], zero), most);
            _mm512_mulhrs_epi16(_mm512_slli_epi16::<8>(left), _mm512_min_epi16(units[WIDTH / 64 + index], most))
        };
        for index in 0..VECTORS / 2 {
            let pairs = _mm512_packus_epi16(product(2 * index), product(2 * index + 1));
            for unit in 0..FIRST {
                sums[unit] = _mm512_dpbusd_epi32(sums[unit], pairs, weights[unit][half * VECTORS / 2 + index]);
            }
        }
    }
    // Each round adds neighbouring lanes of two vectors, until one vector has a lane for each unit.
    let evens = _mm512_set_epi32(30, 28, 26, 24, 22, 20, 18, 16, 14, 12, 10, 8, 6, 4, 2, 0);
    let odds = _mm512_add_epi32(evens, _mm512_set1_epi32(1));
    for count in [8, 4, 2, 1] {
        for index in 0..count {
            let lanes = |which| _mm512_permutex2var_epi32(sums[2 * index], which, sums[2 * index + 1]);
            sums[index] = _mm512_add_epi32(lanes(evens), lanes(odds));
        }
    }
    cast(sums[0])
}
