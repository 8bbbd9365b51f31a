//! Times one specialist on the work that `oefec bench` hands it.
//!
//! `oefec-peers WORK PASSES OTHER` reads its operands from standard input, as little-endian words
//! of 64 bits. It goes through them once to warm up, sorts OTHER numbers to cool down again, and
//! then times PASSES passes. It writes the nanoseconds that those took, and then its results.

use std::hint::black_box;
use std::io::{self, Read, Write};
use std::time::Instant;

use p3_baby_bear::BabyBear;
use p3_field::extension::BinomialExtensionField as Binomial;
use p3_field::{ExtensionField, PackedFieldExtension, PackedValue, PrimeField64};
use p3_goldilocks::Goldilocks;

struct Stopwatch {
    passes: u64,
    other_work: u64,
}

impl Stopwatch {
    fn nanoseconds(&self, mut pass: impl FnMut()) -> u64 {
        pass();
        let scramble = |i: u64| i.wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes();
        let mut numbers: Vec<_> = (0..self.other_work).map(|i| Box::new(scramble(i))).collect();
        numbers.sort();
        black_box(&numbers);
        let start = Instant::now();
        for _ in 0..self.passes {
            pass();
        }
        start.elapsed().as_nanos() as u64
    }
}

/// The input is pairs of 32-byte numbers: a scalar, and the logarithm of its point. The products
/// are checked here, by their sum. crrl's curves share no trait, so this is a macro.
macro_rules! multiples {
    ($curve:ident, $stopwatch:expr, $input:expr) => {{
        use crrl::$curve::{Point, Scalar};
        let (mut work, mut logarithm) = (Vec::new(), Scalar::ZERO);
        for pair in $input.chunks_exact(64) {
            let (k, log) = (Scalar::decode_reduce(&pair[..32]), Scalar::decode_reduce(&pair[32..]));
            work.push((k, Point::mulgen(&log)));
            logarithm += k * log;
        }
        let mut products = vec![Point::NEUTRAL; work.len()];
        let nanoseconds = $stopwatch.nanoseconds(|| {
            for (product, (k, point)) in products.iter_mut().zip(black_box(&work)) {
                *product = point * k;
            }
            black_box(&mut products);
        });
        let sum = products.iter().fold(Point::NEUTRAL, |sum, product| sum + product);
        assert!(sum.equals(Point::mulgen(&logarithm)) != 0, "the products have the wrong sum");
        vec![nanoseconds]
    }};
}

/// The input is the coefficients of two arrays, and the results are those of their products. Both
/// arrays are packed across the lanes before the clock starts.
fn products<F: PrimeField64, E: ExtensionField<F>>(stopwatch: &Stopwatch, input: &[u8]) -> Vec<u64> {
    let coefficient = |bytes: &[u8]| F::from_u64(u64::from_le_bytes(bytes.try_into().unwrap()));
    let elements: Vec<E> = input
        .chunks_exact(8 * E::DIMENSION)
        .map(|row| E::from_basis_coefficients_fn(|i| coefficient(&row[8 * i..8 * (i + 1)])))
        .collect();
    let packed: Vec<_> =
        elements.chunks(F::Packing::WIDTH).map(E::ExtensionPacking::from_ext_slice).collect();
    let (left, right) = packed.split_at(packed.len() / 2);
    let mut results = left.to_vec();
    let mut output = vec![stopwatch.nanoseconds(|| {
        for (result, (a, b)) in results.iter_mut().zip(black_box(left).iter().zip(right)) {
            *result = *a * *b;
        }
        black_box(&mut results);
    })];
    for element in E::ExtensionPacking::to_ext_iter(results) {
        let coefficients: &[F] = element.as_basis_coefficients_slice();
        output.extend(coefficients.iter().map(F::as_canonical_u64));
    }
    output
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [work, passes, other_work] = &arguments[..] else {
        panic!("usage: oefec-peers WORK PASSES OTHER");
    };
    let number = |text: &str| text.parse().expect("PASSES and OTHER are whole numbers");
    let stopwatch = Stopwatch { passes: number(passes), other_work: number(other_work) };
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let output = match work.as_str() {
        "GLS254" => multiples!(gls254, stopwatch, input),
        "Ed25519" => multiples!(ed25519, stopwatch, input),
        "BabyBear^4" => products::<BabyBear, Binomial<BabyBear, 4>>(&stopwatch, &input),
        "BabyBear^5" => products::<BabyBear, Binomial<BabyBear, 5>>(&stopwatch, &input),
        "Goldilocks^2" => products::<Goldilocks, Binomial<Goldilocks, 2>>(&stopwatch, &input),
        "Goldilocks^5" => products::<Goldilocks, Binomial<Goldilocks, 5>>(&stopwatch, &input),
        _ => panic!("no work is named {work}"),
    };
    let bytes: Vec<u8> = output.iter().flat_map(|word| word.to_le_bytes()).collect();
    io::stdout().write_all(&bytes)
}
