#!/usr/bin/env python3
"""Reads rustdoc's JSON of the library, and prints Rust that compiles only while that API holds.

.ci/record-rust-api runs it. It stops at any kind of item or type that it does not know.
"""

import json
import sys

FORMAT = 57
"""The version of rustdoc's JSON that this reads: that of Rust 1.95."""

UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "UnsafeUnpin", "JsonSchema"}
"""Rust's unstable ones, and one that the library does not promise."""

PRELUDE = {"Clone", "Copy", "Default", "Eq", "From", "Into", "Ord", "PartialEq", "PartialOrd"}
PRELUDE |= {"IntoIterator", "Iterator", "Option", "Send", "String", "Sync", "Unpin", "Vec"}

PREAMBLE = """\
//! This compiles only while the released API holds. `make_rust_api.py` wrote it.
#![allow(warnings, clippy::all)]

use cubewright as cw;
"""


class Api:
    def __init__(self, crate):
        self.index, self.paths = crate["index"], crate["paths"]
        self.exports = list(self.walk(self.item(crate["root"]), "cw"))
        self.names = {item["id"]: path for path, item in self.exports}
        self.this = None
        """What `Self` means."""

    def item(self, number):
        return self.index[str(number)]

    def walk(self, module, prefix):
        """Each public item of a module, with its path."""
        for item in map(self.item, module["inner"]["module"]["items"]):
            if "module" in item["inner"]:
                yield from self.walk(item, f"{prefix}::{item['name']}")
            elif use := item["inner"].get("use"):
                yield f"{prefix}::{use['name']}", self.item(use["id"])
            else:
                yield f"{prefix}::{item['name']}", item

    def path(self, path):
        name = self.names.get(path["id"])
        if name is None:
            # Rustdoc names where an item is defined, which may be in a private module.
            crate, *modules, last = self.paths[str(path["id"])]["path"]
            if last in PRELUDE:
                name = last
            elif crate in ("core", "alloc", "std"):
                name = "::".join(["std", *modules[:1], last])
            else:
                name = f"{crate.removesuffix('_core')}::{last}"
        return name + self.arguments(path["args"])

    def arguments(self, arguments):
        match arguments:
            case None:
                return ""
            case {"parenthesized": {"inputs": inputs, "output": output}}:
                return f"({', '.join(map(self.type, inputs))}){self.output(output)}"
            case {"angle_bracketed": {"args": plain, "constraints": named}}:
                parts = [one.get("lifetime") or self.type(one["type"]) for one in plain]
                parts += [
                    f"{c['name']} = {self.type(c['binding']['equality']['type'])}" for c in named
                ]
                return f"<{', '.join(parts)}>" if parts else ""
        raise ValueError(arguments)

    def output(self, output):
        return f" -> {self.type(output)}" if output else ""

    def bounds(self, bounds):
        def bound(one):
            match one:
                case {"trait_bound": {"trait": trait, "modifier": modifier}}:
                    return "?" * (modifier == "maybe") + self.path(trait)
                case {"outlives": lifetime}:
                    return lifetime
                case {"use": captured}:
                    return f"use<{', '.join(next(iter(c.values())) for c in captured)}>"
            raise ValueError(one)

        return " + ".join(map(bound, bounds))

    def type(self, kind):
        match kind:
            case {"generic": "Self"}:
                return self.this
            case {"generic": name} | {"primitive": name}:
                return name
            case {"resolved_path": path}:
                return self.path(path)
            case {"tuple": parts}:
                return f"({', '.join(map(self.type, parts))}{',' * (len(parts) == 1)})"
            case {"slice": inner}:
                return f"[{self.type(inner)}]"
            case {"array": {"type": inner, "len": length}}:
                return f"[{self.type(inner)}; {length}]"
            case {"function_pointer": {"sig": {"inputs": inputs, "output": output}}}:
                return f"fn({', '.join(self.type(own) for _, own in inputs)}){self.output(output)}"
            case {"dyn_trait": {"traits": traits, "lifetime": lifetime}}:
                parts = [self.path(own["trait"]) for own in traits] + [lifetime] * bool(lifetime)
                return f"(dyn {' + '.join(parts)})"
            case {"impl_trait": bounds}:
                return f"impl {self.bounds(bounds)}"
            case {"borrowed_ref": {"lifetime": lifetime, "is_mutable": is_mutable, "type": inner}}:
                text = self.type(inner)
                text = f"({text})" if text.startswith("impl ") and " + " in text else text
                return f"&{lifetime + ' ' if lifetime else ''}{'mut ' * is_mutable}{text}"
        raise ValueError(kind)

    def parameters(self, *all_generics):
        """The generic parameters of an impl and of its function, with their bounds."""
        parts = []
        for generics in all_generics:
            assert not generics["where_predicates"], generics
            for parameter in generics["params"]:
                kind = parameter["kind"].get("type", {})
                if not kind.get("is_synthetic"):
                    bounds = self.bounds(kind.get("bounds", []))
                    parts.append(parameter["name"] + (bounds and f": {bounds}"))
        parts.sort(key=lambda part: not part.startswith("'"))
        return f"<{', '.join(parts)}>" if parts else ""

    def function(self, path, function, *outer):
        """A function with the same signature, which calls it."""
        inputs = [
            (name.replace("self", "this"), self.type(kind))
            for name, kind in function["sig"]["inputs"]
        ]
        inputs = [(name if name.isidentifier() else "pattern", kind) for name, kind in inputs]
        generics = self.parameters(*outer, function["generics"])
        output = self.output(function["sig"]["output"])
        # Only a method can leave out the lifetime of `&self` when it takes other references.
        if inputs and inputs[0][0] == "this" and inputs[0][1].startswith("&"):
            elided = output.replace("'_", "'this").replace("&", "&'this ").replace("&'this '", "&'")
            if (
                elided != output
                and sum(kind.count("&") + kind.count("'") for _, kind in inputs) > 1
            ):
                inputs[0], output = ("this", f"&'this {inputs[0][1][1:]}"), elided
                generics = "<'this" + (", " + generics[1:] if generics else ">")
        declared = ", ".join(f"{name}: {kind}" for name, kind in inputs)
        head = f"{'const ' * function['header']['is_const']}fn {path.split('::')[-1]}{generics}"
        return f"{head}({declared}){output} {{ {path}({', '.join(name for name, _ in inputs)}) }}"

    def members(self, path, block):
        """The checks of the functions and constants of an inherent impl."""
        for item in map(self.item, block["items"]):
            name = f"{path}::{item['name']}"
            if constant := item["inner"].get("assoc_const"):
                yield f"const _: {self.type(constant['type'])} = {name};"
            else:
                yield self.function(name, item["inner"]["function"], block["generics"])

    def trait(self, block):
        """The trait of an impl as a bound, with its associated types."""
        bound = self.path(block["trait"]).replace("<&", "<&'static ")
        for item in map(self.item, block["items"]):
            if associated := item["inner"].get("assoc_type"):
                binding = f"{item['name']} = {self.type(associated['type'])}>"
                bound = f"{bound[:-1]}, {binding}" if bound.endswith(">") else f"{bound}<{binding}"
        return bound

    def implementations(self, path, numbers):
        traits = {}
        for block in (self.item(number)["inner"]["impl"] for number in numbers):
            if block["blanket_impl"] or block["is_negative"]:
                continue
            self.this = self.type(block["for"])
            if block["trait"] is None:
                yield from self.members(path, block)
            elif block["trait"]["path"] not in UNSTABLE_TRAITS:
                head = f"{self.parameters(block['generics'])}(it: {self.this})"
                traits.setdefault(head, []).append(self.trait(block))
        for head, bounds in traits.items():
            yield f"const _: () = {{ fn traits{head} -> impl {' + '.join(bounds)} {{ it }} }};"

    def shape(self, path, item, definition):
        """The checks of the variants of an enum, or of the fields of a struct."""
        is_closed = "non_exhaustive" not in item["attrs"]
        if "variants" in definition:
            arms = [self.variant(path, self.item(number)) for number in definition["variants"]]
            arms += [] if is_closed else ["_ => {}"]
            generics = self.parameters(definition["generics"])
            yield f"fn variants{generics}(it: {path}{generics}) {{ match it {{ {' '.join(arms)} }} }}"
        elif (plain := definition["kind"].get("plain")) and plain["fields"]:
            pattern, uses = self.fields(plain["fields"])
            rest = "" if is_closed and not plain["has_stripped_fields"] else ", .."
            yield f"fn fields({path} {{ {pattern}{rest} }}: {path}) {{ {uses} }}"

    def fields(self, numbers):
        """A pattern that binds some fields, and statements that state their types."""
        fields = list(map(self.item, numbers))
        pattern = ", ".join(f"{field['name']}: _{field['name']}" for field in fields)
        kinds = [(field["name"], self.type(field["inner"]["struct_field"])) for field in fields]
        return pattern, " ".join(f"let _: {kind} = _{name};" for name, kind in kinds)

    def variant(self, path, variant):
        name, kind = f"{path}::{variant['name']}", variant["inner"]["variant"]["kind"]
        if kind == "plain":
            return f"{name} => {{}}"
        pattern, uses = self.fields(kind["tuple"] if "tuple" in kind else kind["struct"]["fields"])
        rest = ", .." if "non_exhaustive" in variant["attrs"] else ""
        return f"{name} {{ {pattern}{rest} }} => {{ {uses} }}"

    def checks(self, path, item):
        match item["inner"]:
            case {"function": function}:
                yield self.function(path, function)
            case {"type_alias": {"type": kind, "generics": generics}}:
                names = self.parameters(generics)
                yield f"fn alias{names}(it: {path}{names}) -> {self.type(kind)} {{ it }}"
            case {"struct": definition} | {"enum": definition}:
                yield from self.shape(path, item, definition)
                yield from self.implementations(path, definition["impls"])
            case other:
                raise ValueError(other)


def main():
    crate = json.load(sys.stdin)
    if crate["format_version"] != FORMAT:
        print(f"warning: the JSON has version {crate['format_version']}", file=sys.stderr)
    api = Api(crate)
    print(PREAMBLE)
    for path, item in sorted(api.exports, key=lambda export: export[0]):
        print("const _: () = {")
        for line in api.checks(path, item):
            print(f"    {line}")
        print("};")


if __name__ == "__main__":
    main()
