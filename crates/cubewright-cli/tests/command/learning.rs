//! `learn`, and `solve --model`, in a build with them and in one without.

use std::fs;

use serde_json::Value;

use super::run;

#[test]
fn a_model_is_learned_resumed_and_used_or_the_build_says_how_to_get_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let (model, curve) = (path("model.bin"), path("curve.svg"));
    let call = |line: &str, input: &str| {
        let line = line.replace("MODEL", &model).replace("CURVE", &curve);
        run(&Vec::from_iter(line.split("  ")), input.as_bytes())
    };
    let rows = |text: &str| {
        Vec::from_iter(text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()))
    };
    let (status, output, errors) =
        call("learn  -n2  --metric=qtm  --time=300ms  -o  MODEL  --json", "");
    if errors.contains("--features learn") {
        assert!(status == 2 && !cfg!(feature = "learn") && fs::read(&model).is_err());
        return;
    }
    let first = rows(&output).pop().expect(&errors);
    let (_, output, errors) =
        call("learn  -n2  --model=MODEL  --time=300ms  -o  MODEL  --curve=CURVE  --json", "");
    assert!(rows(&output).pop().expect(&errors)["samples"].as_u64() > first["samples"].as_u64());
    assert!(fs::read_to_string(&curve).unwrap().contains("Learning the 2x2x2"));

    // The metric is the model's, and the cube may be held in any way.
    let (status, output, errors) =
        call("solve  -n2  --model=MODEL  --beam=3000  --json", "R U2 F'\nx y R L'\nB D2");
    assert_eq!(status, 0, "{errors}");
    for (row, length) in rows(&output).iter().zip([4, 0, 3]) {
        assert_eq!((&row["length"], &row["metric"]), (&length.into(), &"qtm".into()));
        assert_eq!((&row["engine"], &row["device"]), (&"learned".into(), &"cpu".into()));
    }
    for (line, expected, cause) in [
        (
            "solve  R  --model=MODEL",
            2,
            "the model is for the 2x2x2 in qtm, not for the 3x3x3 in qtm",
        ),
        ("solve  R  -n2  --metric=htm  --model=MODEL", 2, "not for the 2x2x2 in htm"),
        ("solve  R  -n2  --moves=R U  --model=MODEL", 2, "with other moves or another goal"),
        ("solve  R  -pskewb  --model=MODEL", 2, "not for the skewb"),
        ("solve  R  -n2  --model=CURVE", 2, "no safetensors file"),
        ("solve  R  -n2  --model=MODEL  --optimal", 2, "cannot be used with"),
        ("solve  R  -n2  --model=MODEL  --beam=0", 2, "at least 1"),
        (
            "solve  R  -n2  --model=MODEL  --beam=100000  --memory=1MiB",
            2,
            "the memory allows a beam of",
        ),
        (
            "solve  R U F R2 U' F2  -n2  --model=MODEL  --beam=9  --max-length=3",
            1,
            "a beam of 9 found no solution",
        ),
        ("learn  -n1  -o  MODEL", 2, "nothing to learn"),
        ("learn  -n500  --moves=R U  -o  MODEL", 2, "a network takes"),
    ] {
        let (status, output, errors) = call(line, "");
        assert!(
            status == expected && (errors.clone() + &output).contains(cause),
            "{line}: {status} {errors}"
        );
    }
}
