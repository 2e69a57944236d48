from tests.accounts.images import decode, plain, png_claiming
from tests.accounts.phones import new_key, refused


async def test_a_name_may_be_in_any_script(room):
    guest = await room.guest("陳大文")
    assert guest.session.profile.display_name == "陳大文"
    for name in ("ليلى", "Zoë 🃏", "अनु", "<b>'; DROP TABLE players;--", "名" * 32):
        await guest.call("UpdateProfile", display_name=f" {name} ")
        assert (await guest.account()).profile.display_name == name


async def test_a_name_must_be_one_short_visible_line(room):
    guest = await room.guest("Ann")
    heap_of_accents = "a" + "\u0301\u0316" * 200_000
    for name in (" ", "a\nb", "a\0b", "\u200b", "\u202eevil", "x" * 33, heap_of_accents):
        with refused("INVALID_ARGUMENT", field="display_name"):
            await guest.call("UpdateProfile", display_name=name)
        with refused("INVALID_ARGUMENT", field="display_name"):
            await room.guest(name)
    with refused("INVALID_ARGUMENT", field="display_name"):
        await guest.call("UpdateProfile", display_name="")
    assert (await guest.account()).profile.display_name == "Ann"


async def test_the_feed_has_only_a_players_latest_profile(room):
    async def entries():
        profiles = [event.profile_changed for event in await room.feed()]
        return [profile for profile in profiles if profile.player_id == guest.player_id]

    guest = await room.guest("Before")
    assert await entries() == [guest.session.profile]
    renamed = (await guest.call("UpdateProfile", display_name="After")).profile
    assert renamed.display_name == "After"
    assert await entries() == [renamed]


async def test_the_feed_tells_a_sign_up_from_a_change_that_tables_must_hear_of(room):
    async def is_first():
        feed = await room.feed()
        return [e.is_first_profile for e in feed if e.profile_changed.player_id == guest.player_id]

    guest = await room.guest("Before")
    assert await is_first() == [True]
    await guest.call("UpdateProfile", display_name="After")
    assert await is_first() == [False]


async def test_other_services_get_the_profiles_that_exist(room):
    ann, bob = await room.guest("Ann"), await room.guest("Bob")
    ids = [bob.player_id, "bot-1", "\0", "0" * 24, ann.player_id, bob.player_id]
    reply = await room.call("GetProfiles", player_ids=ids)
    assert list(reply.profiles) == [bob.session.profile, ann.session.profile]
    strangers = [f"{number:024}" for number in range(10_000)]
    assert not (await room.call("GetProfiles", player_ids=strangers)).profiles
    with refused("INVALID_ARGUMENT", field="player_ids"):
        await room.call("GetProfiles", player_ids=[*strangers, ann.player_id])


async def test_a_built_in_picture_is_chosen_and_cleared_apart_from_the_name(room):
    guest = await room.guest("Ann")
    picture_id = (await guest.call("ListBuiltInPictures")).pictures[3].picture_id
    profile = (await guest.call("UpdateProfile", picture_id=picture_id)).profile
    assert (profile.display_name, profile.picture_id) == ("Ann", picture_id)
    assert (await guest.call("UpdateProfile", display_name="Anne")).profile.picture_id == picture_id
    assert (await guest.call("UpdateProfile", picture_id="")).profile.picture_id == ""


async def test_others_see_an_upload_until_it_is_replaced(room):
    ann, bob = await room.guest(), await room.guest()
    red = (await ann.call("UploadPicture", image=plain("red"))).profile.picture_id
    assert (await ann.call("UploadPicture", image=plain("red"))).profile.picture_id == red
    picture = (await bob.call("GetPicture", picture_id=red)).picture
    assert (picture.media_type, decode(picture).size) == ("image/webp", (256, 256))
    # The same image from someone else is theirs alone, so it outlives Ann's.
    bobs = (await bob.call("UploadPicture", image=plain("red"))).profile.picture_id
    blue = (await ann.call("UploadPicture", image=plain("blue"))).profile.picture_id
    await ann.call("UpdateProfile", picture_id="builtin-pig")
    for gone in (red, blue):
        with refused("NOT_FOUND"):
            await bob.call("GetPicture", picture_id=gone)
    assert (await ann.call("GetPicture", picture_id=bobs)).picture.image == picture.image


async def test_a_bad_picture_changes_nothing(room):
    ann, bob = await room.guest(), await room.guest()
    anns = (await ann.call("UploadPicture", image=plain())).profile.picture_id
    for picture_id in (anns, "builtin-unicorn", "\0"):
        with refused("INVALID_ARGUMENT", field="picture_id"):
            await bob.call("UpdateProfile", picture_id=picture_id, display_name=new_key())
    for image in (b"", b"<svg/>", png_claiming(60_000, 60_000)):
        with refused("BAD_PICTURE"):
            await bob.call("UploadPicture", image=image)
    assert (await bob.account()).profile == bob.session.profile
