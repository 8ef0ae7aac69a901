"""--to=json against docs/records.schema.json."""

import json
import unittest

from support import ROOT, Case, all_pastes, main, paste, profmend, record


def closed(schema):
    """The published schema allows the keys of later releases. Ours must all be described."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, dict):
        return schema
    closing = {"additionalProperties": False} if schema.get("type") == "object" else {}
    return {key: closed(part) for key, part in schema.items()} | closing


class Schema(Case):
    def setUp(self):
        try:
            from jsonschema import Draft7Validator
        except ImportError:
            raise unittest.SkipTest("python3-jsonschema is not installed") from None
        schema = json.loads((ROOT / "docs/records.schema.json").read_text())
        Draft7Validator.check_schema(schema)
        self.validator = Draft7Validator(closed(schema))

    def errors(self, document):
        return [f"{list(error.path)}: {error.message[:200]}"
                for error in self.validator.iter_errors(document)][:3]

    def test_every_corpus_case_is_valid(self):
        for path in all_pastes():
            with self.subTest(path.stem):
                document = record(path)
                self.assertEqual(self.errors(document), [])
                for profile in document["profiles"]:
                    ends = {arc[end] for arc in profile["arcs"] for end in ("caller", "callee")}
                    self.assertLessEqual(ends, set(range(len(profile["functions"]))))

    def test_documents_without_a_profile_are_valid_and_say_why(self):
        too_large = profmend("--to=json", "--max-size=100", paste("gprof-c"), paste("gprof-cpp"),
                             check=False).stdout.splitlines()[0]
        for status, document in (("none", record(stdin="")), ("error", json.loads(too_large))):
            self.assertEqual(self.errors(document), [])
            self.assertEqual(document["status"], status)
            self.assertTrue(document["error"])

    def test_the_schema_rejects_a_wrong_record(self):
        for key, value in (("digest", "abc"), ("total", "1.00"), ("functions", [{}]), ("new", 1)):
            document = record(paste("gprof-c"))
            document["profiles"][0][key] = value
            self.assertTrue(self.errors(document), key)


if __name__ == "__main__":
    main()
