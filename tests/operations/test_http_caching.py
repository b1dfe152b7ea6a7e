import pytest

UNCHANGING = ["legal-moves", "validate?move=h2e2", "replay?moves=h2e2", "variants", "board.svg", "best-move?depth=2"]


@pytest.mark.parametrize("target", UNCHANGING)
def test_unchanging_answers_can_be_held_and_revalidated(client, make_client, target):
    first = client.get(f"/v1/{target}")
    assert (first.cache_control.public, first.cache_control.max_age) == (True, 3600)
    assert "Accept-Language" in first.vary
    assert client.head(f"/v1/{target}").headers["ETag"] == first.headers["ETag"]
    again = make_client().get(f"/v1/{target}", headers={"If-None-Match": f'"other", {first.headers["ETag"]}'})
    assert (again.status_code, again.data, again.headers["ETag"]) == (304, b"", first.headers["ETag"])


def test_each_language_has_its_own_tag(client):
    english = client.get("/v1/validate?move=a0a5")
    headers = {"Accept-Language": "vi", "If-None-Match": english.headers["ETag"]}
    vietnamese = client.get("/v1/validate?move=a0a5", headers=headers)
    assert vietnamese.status_code == 200
    assert vietnamese.headers["ETag"] != english.headers["ETag"]


def test_a_keyed_answer_is_for_no_shared_cache(make_client):
    client = make_client(api_keys=("one",))
    reply = client.get("/v1/legal-moves", headers={"Authorization": "Bearer one"})
    assert reply.cache_control.private
    assert not reply.cache_control.public
    assert "Authorization" in reply.vary
    assert client.get("/v1/legal-moves", headers={"If-None-Match": reply.headers["ETag"]}).status_code == 401


@pytest.mark.parametrize("path", ["/v1/best-move?movetime_ms=5", "/v1/legal-moves?fen=nonsense", "/readyz", "/metrics"])
def test_what_can_change_is_not_held(client, path):
    reply = client.get(path)
    assert reply.cache_control.no_store
    assert "ETag" not in reply.headers


def test_a_post_has_no_tag(client):
    assert "ETag" not in client.post("/v1/legal-moves", json={}).headers
