"""The rules of the Dyle Plan, in pure Python."""

from sedan_assistant.dyle.paris import paris_threat
