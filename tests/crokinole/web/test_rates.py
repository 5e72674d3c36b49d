import httpx


def test_every_route_of_cameras_and_videos_has_the_key_the_origin_and_a_rate(serve, monkeypatch):
    monkeypatch.setattr("crokinole.web.rates.WINDOW_S", 1e-9)  # so that none is allowed
    site = serve("k")
    paths = ["/camera", "/camera/picture", "/camera/devices", "/speech", "/videos?game=1"]
    posts = ["start", "stop", "frames", "preview", "secure-page"]
    routes = [("GET", path) for path in paths] + [("POST", f"/camera/{p}") for p in posts]
    routes += [("POST", f"/videos{path}") for path in ("", "/piece", "/cancel")]
    key = {"authorization": "Bearer k"}
    with httpx.Client(base_url=f"{site.url}/api", trust_env=False) as web:
        for method, path in routes:
            tried = (
                {},
                key | {"origin": "http://other.example"},
                key | {"host": "other.example"},
                key,
            )
            codes = [web.request(method, path, headers=sent).status_code for sent in tried]
            assert codes == [401, 403, 403, 429], path


def test_the_rate_is_what_is_stated(api, monkeypatch):
    monkeypatch.setattr("crokinole.web.rates.time", type("Clock", (), {"monotonic": lambda: 7}))
    codes = [api.post("/camera/stop").status_code for _ in range(26)]
    assert codes == [200] * 25 + [429]
