"""This module says what is wrong with the camera's view, in words that a host can act on."""

from __future__ import annotations

import math

import cv2
import numpy as np

from companion.engine.messages import Message
from companion.vision.blur import CARD_PIXELS, is_blurred
from companion.vision.geometry import Image, Picture
from companion.vision.reading.detection import Detection
from companion.vision.view import SQUARE_ENOUGH, View

DARK = Message("view_dark", "Too dark: put a lamp on the table, to one side of the pile.")
GLARE = Message("view_glare", "Glare on the card: move the lamp or tilt the camera.")
BLURRED = Message("view_blurred", "The picture is blurred: wipe the lens, and check the focus.")
FAR = Message("view_far", "Too far: move the camera closer, until a card is a third of the picture's height.")
LOW = Message("view_low", "Too low: raise the camera, so that it looks down on the pile.")
CUT_OFF = Message("view_cut_off", "The card is cut off: aim the camera at the middle of the pile.")
OUTSIDE_AREA = Message("view_outside_area", "The card is outside the marked area: move it in, or mark the area again.")
UNREAD = Message("view_unread", "The card can't be made out: lay it flat, with both of its corners in the clear.")

DIMMEST_WHITE, BURNT_OUT = 55, 250
"""These are grey levels, out of 255."""
GLARE_ABOVE_PAPER = 20
GLARE_SHARE = 0.04
SMALLEST_CARD = 0.15
"""A card is too far away if it is shorter than this share of the picture's shorter side."""
LOWEST = math.radians(60)


def advise(image: Image, card: Detection | None, view: View | None = None) -> tuple[Message, ...]:
    """Lists what is wrong with the view. `card` is where the card lies in the straightened picture."""
    if card is None:
        return (DARK,) if np.percentile(image[::8, ::8].max(axis=2), 99) < DIMMEST_WHITE else ()
    frame = Picture(image)
    view = view or View(frame.size)
    picture, corners = view.straighten(frame), view.in_frame(card)
    face = cv2.cvtColor(picture.cut(card.patch, CARD_PIXELS), cv2.COLOR_BGR2GRAY)[3:-3, 3:-3]
    paper, brightest = np.percentile(face, (65, 99))
    slack = 0.03 * card.length
    faults = {
        DARK: brightest < DIMMEST_WHITE,
        GLARE: paper < BURNT_OUT - GLARE_ABOVE_PAPER and np.mean(face >= BURNT_OUT) > GLARE_SHARE,
        BLURRED: is_blurred(picture, card.patch),
        FAR: card.length < SMALLEST_CARD * min(frame.size),
        LOW: abs((view if view.misfit(corners) < SQUARE_ENOUGH else view.fitted(corners)).lean) > LOWEST,
        CUT_OFF: ((corners < -slack) | (corners > np.add(frame.size, slack))).any(),
    }
    return tuple(advice for advice, applies in faults.items() if applies)
